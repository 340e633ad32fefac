"""Many classes, one against one. See "The same solver, other problems"."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np

from smo._shared.arrays import Array, Mask


def pairs(k: int) -> list[tuple[int, int]]:
    """Return the pairs of k classes in the usual order: (0, 1), (0, 2), ..., (1, 2), ..."""
    return list(combinations(range(k), 2))


@lru_cache(maxsize=1)
def pair_numbers(k: int) -> Array:
    """Return a line for each class: the place in `pairs(k)` of its pair with each other class."""
    first, second = np.triu_indices(k, 1)
    numbers = np.zeros((k, k - 1), np.int64)
    numbers[first, second - 1] = numbers[second, first] = np.arange(len(first))
    return numbers


def first_sign(k: int) -> float:
    """Return y for a pair's first class. As in scikit-learn, it is −1 if there are only two."""
    return -1.0 if k == 2 else 1.0


def pair_problem(members: list[Array], first: int, second: int) -> tuple[Array, Array]:
    """Return the rows of two classes, in order, and their y. members lists each class's rows."""
    rows = np.concatenate([members[first], members[second]])
    order = rows.argsort(kind="stable")
    return rows[order], np.where(order < len(members[first]), 1, -1) * first_sign(len(members))


def one_against_one(label: Array, k: int) -> Iterator[tuple[Array, Array]]:
    """Yield the rows and y of each of `pairs(k)`, given each row's class from 0 to k − 1."""
    members = [np.flatnonzero(label == c) for c in range(k)]
    return (pair_problem(members, *pair) for pair in pairs(k))


def _is_first(k: int) -> Mask:
    return (np.arange(k - 1) >= np.arange(k)[:, None])[:, :, None]


def wins(scores: Array, k: int) -> Array:
    """Return how many of its pairs each class wins, for each row.

    scores has a column for each of `pairs(k)`, positive for the pair's first class.
    """
    first_won = (scores.T >= 0)[pair_numbers(k)]  # by class, opponent and row
    return (first_won == _is_first(k)).sum(axis=1, dtype=np.min_scalar_type(k)).T


def votes(scores: Array, k: int) -> Array:
    """Return each class's wins, plus less than ⅓ for its total score, which settles ties."""
    total, rest = np.zeros((k, len(scores))), scores.T
    for c in range(k - 1):  # class c against each later class
        f, rest = rest[: k - 1 - c], rest[k - 1 - c :]
        total[c] += f.sum(axis=0)
        total[c + 1 :] -= f
    return wins(scores, k) + (total / (3 * (abs(total) + 1))).T


def is_settled(scores: Array, bound: Array, k: int) -> Mask:
    """Mark the rows in which one class wins all of its pairs, each by more than the row's bound."""
    first_won, second_won = ((f > bound).T[pair_numbers(k)] for f in (scores, -scores))
    return np.where(_is_first(k), first_won, second_won).all(axis=1).any(axis=0)


def winner(scores: Array, k: int) -> Array:
    """Return each row's class, from the scores of the machines that `one_against_one` defines."""
    if k == 2:
        return (scores[:, 0] > 0).astype(int)
    won = wins(scores, k)
    best, tied = won.argmax(axis=1), (won == won.max(axis=1, keepdims=True)).sum(axis=1) > 1
    if tied.any():
        best[tied] = votes(scores[tied], k).argmax(axis=1)
    return best
