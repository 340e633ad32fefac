"""Which column of a table holds the labels, and which are left out."""

import re
from collections.abc import Sequence

import numpy as np

from smo._shared.arrays import Array
from smo.reading.cells import Cells, Column
from smo.reading.grid import INDEX_NAMES, LABEL_NAMES, Grid, plain
from smo.reading.labels import are_numbers
from smo.reading.numbers import is_word, number, to_ascii
from smo.reading.text import option, quoted

type Key = int | str
"""A column's name, or its number counting from 1, or from the end if negative."""

FEW, MANY = 5, 30
"""Whole numbers with over FEW values may be a measurement. With over MANY, they probably are."""

_SAYS_ID = re.compile(r"(?i:(^|[\W_])id$|^id[\W_])|[a-z]I[dD]$").search


def choose(
    grid: Grid, label: Key | None, ignore: Sequence[Key], keep: Sequence[Key]
) -> tuple[list[int], int]:
    """Return the numbers of the feature columns and of the label column."""
    chosen = None if label is None else find(grid, label)
    ignored, wanted = ({find(grid, key) for key in keys} for keys in (ignore, keep))
    kept = []
    for k in grid.columns:
        if k == chosen or k in wanted:
            kept.append(k)
        elif k not in ignored and _is_named_id(grid, k) and _all_differ(grid.columns[k]):
            grid.text.warn(
                f"{describe(k, grid.names.get(k))} only names the rows, so it is left out"
            )
        elif k not in ignored:
            kept.append(k)
    if len(kept) < 2:
        raise grid.text.error(
            "a table needs a column of numbers and a column of labels, "
            "separated by tabs, commas, semicolons or spaces"
        )
    chosen = chosen or _label_column(grid, kept)
    features = [k for k in kept if k != chosen]
    for k in features if len(features) > 1 else []:
        if k not in wanted and (_is_named_id(grid, k) or _looks_like_ids(grid.columns[k])):
            raise grid.text.error(
                f"{describe(k, grid.names.get(k))} looks like IDs: leave it out with "
                f"{option('ignore', k)}, or if it is a measurement, pass --keep {k}"
            )
    return features, chosen


def find(grid: Grid, key: Key) -> int:
    """Return the number of the column that the user means."""
    wanted, last = plain(str(key)), max(grid.columns)
    if isinstance(key, str):
        named = [k for k, name in grid.names.items() if plain(name) == wanted]
        if len(named) > 1:
            raise grid.text.error(f"{len(named)} columns are named {key!r}: give a number")
        if named:
            return named[0]
    places = {str(k): k for k in grid.columns} | {str(k - last - 1): k for k in grid.columns}
    places |= {"first": min(grid.columns), "last": last}
    if wanted not in places:
        names = ", ".join(map(quoted, list(grid.names.values())[:12]))
        choices = f", or a name ({names})" if names else " (there is no header)"
        raise grid.text.error(f"no column {key!r}: give a number from 1 to {last}{choices}")
    return places[wanted]


def describe(k: int, name: str | None) -> str:
    """Return a column's number and name, for a message."""
    return f"column {k}" + (f" ({quoted(name)})" if name else "")


def _distinct(column: Column) -> Array:
    """Return the distinct values, under either decimal mark. Each word is a NaN."""
    if not isinstance(column, Cells):
        return np.unique(column)
    return np.array([number(to_ascii(cell).replace(",", ".")) for cell in column.values])


def _all_differ(column: Column) -> bool:
    if isinstance(column, Cells):
        return len(column.values) == len(column)
    return all(len(np.unique(part)) == len(part) for part in (column[:1000], column))


def _are_whole(values: Array) -> bool:
    return not (values > np.floor(values)).any()


def _is_words(column: Column) -> bool:
    """Say whether most of a column's cells are neither numbers nor TRUE and FALSE."""
    if not isinstance(column, Cells):
        return False
    some = column.codes[:: max(1, len(column) // 200)]
    return 2 * sum(is_word(column.values[code]) for code in some) > len(some)


def _is_named_id(grid: Grid, k: int) -> bool:
    """Say whether the header calls this an ID, or leaves it unnamed as pandas and R do an index."""
    name = grid.names.get(k)
    named = name is not None and (_SAYS_ID(name) or (k == 1 and plain(name) in INDEX_NAMES))
    return bool(named) and _are_whole(_distinct(grid.columns[k]))


def _looks_like_ids(column: Column) -> bool:
    """Say whether each row has a whole number of its own, in a way that a measurement would not."""
    n, padded = len(column), False
    if isinstance(column, Cells):
        if len(column.values) < 0.9 * n:
            return False
        padded = any(re.fullmatch(r"0\d+", cell) for cell in column.values[:100])
        column = _distinct(column)[column.codes]
    if n < 12 or not _are_whole(column[:20]) or len(np.unique(column[:200])) < 0.9 * min(n, 200):
        return False
    distinct, steps = np.unique(column), np.diff(column)
    if not (distinct[0] >= 0 and _are_whole(distinct)):
        return False
    if len(distinct) < n:  # as where a few rows were entered twice
        return len(distinct) >= 0.9 * n and np.mean(steps == 1) >= 0.8
    in_order = (steps > 0).all() or (steps < 0).all()
    crowded = np.sum(np.diff(distinct) == 1) >= min(20, n - 1)  # chance would give some ten ties
    long = len(f"{distinct[0]:.0f}") == len(f"{distinct[-1]:.0f}") > 6
    return bool(in_order or crowded or long or padded)


def _classes(column: Column) -> int:
    """Count a column's values if they could be classes. Return 0 for measurements and names."""
    start = np.empty(0) if isinstance(column, Cells) else np.unique(column[:100])
    if len(start) > 2 and not _are_whole(start):  # no need to sort them all
        return 0
    count = len(column.values if isinstance(column, Cells) else _distinct(column))
    if not 2 <= count <= max(2 * FEW, len(column) / 2):
        return 0
    return count if count == 2 or _are_whole(_distinct(column)) else 0


def _label_column(grid: Grid, kept: list[int]) -> int:
    """Take the column that the header names, or the last, or the first. In doubt, ask."""
    columns, first, last = grid.columns, kept[0], kept[-1]
    names = {k: plain(name) for k, name in grid.names.items()}
    named = [k for k in kept if names.get(k) in LABEL_NAMES]
    in_first, in_last = _classes(columns[first]), _classes(columns[last])
    if in_last and grid.from_comment:  # as in "# label comes last"
        named = [k for k in named if _classes(columns[k])]
    if last in named or (in_last and not named and _is_words(columns[last])):
        return last

    has_x = "x" in names.values()
    if not named:  # y may be a coordinate: beside x it needs to come first and look like classes
        ys = [k for k in kept if names.get(k) == "y"]
        if has_x:
            named = [k for k in ys if k == first and in_first]
        else:
            named = [k for k in ys if k == first or not in_last or _classes(columns[k])]
    if len(named) == 1:  # "class" and "y" can also be features, as a passenger's class is
        (k,) = named
        sure = k == first and 0 < in_first <= MANY and not has_x
        if k == last or not in_last or {"class": False, "y": sure}.get(names[k], True):
            return k

    if in_last:
        likelier = in_first and (_is_words(columns[first]) or in_first < in_last > FEW)
        rivals = named or ([first] if likelier else [])
        if not rivals:
            if 0 < in_first <= FEW and len(columns[first]) > 2 * FEW:
                grid.text.warn(
                    f"the labels are taken from the last column, and column {first} looks like "
                    f"classes too: confirm it with {option('label', last)}"
                )
            return last
        doubt = f"the labels could be in column {rivals[0]} or in column {last}"
    else:
        rivals = named or [k for k in kept if _classes(columns[k])]
        if not rivals:
            return last
        count = len(_distinct(columns[last]))
        alone = rivals == [first] and 2 * in_first <= len(columns[first]) and count > FEW
        if alone and (not names or grid.from_comment or not are_numbers(columns[first])):
            grid.text.warn(
                f"the labels are taken from column {first}, the only one that looks like "
                f"classes: confirm it with {option('label', first)}"
            )
            return first
        found = "only one class" if count == 1 else f"{count:,} values, unlike classes"
        doubt = f"the last column holds {found}, and column {rivals[0]} could be the labels"
    raise grid.text.error(f"{doubt}: say which with {option('label', rivals[0])}")
