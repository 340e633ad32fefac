"""The fast solver and the readable one reach the same optimum, by every path the fast one has."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import svm
from sklearn.metrics.pairwise import pairwise_kernels

import smo
from benchmarks.judge import judge
from smo.fast.gram import CompiledGram
from smo.fast.solver import SAMPLE

KERNELS = {"linear": smo.linear, "rbf": smo.RBF(0.2), "poly": smo.Polynomial(3, 0.2, 1.0)}
OPTIONS = {"gamma": 0.2, "coef0": 1.0, "degree": 3}


def draw(seed, n, d, density):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d)) * (rng.random((n, d)) < density) * np.sqrt(3 / (d * density))
    z = X @ rng.normal(size=d) + np.sin(3 * X[:, 0]) + 0.5 * rng.normal(size=n)
    return X, z


@settings(max_examples=40)
@given(
    seed=st.integers(0, 2**32),
    n=st.sampled_from([5, 17, 70, 330, 700]),
    shape=st.sampled_from([(1, 1), (4, 1), (150, 1), (150, 0.05)]),
    kernel=st.sampled_from(list(KERNELS)),
    C=st.sampled_from([0.01, 1.0, 20.0]),
    task=st.sampled_from(["SVC", "SVR", "OneClassSVM"]),
)
def test_same_optimum(seed, n, shape, kernel, C, task):
    X, z = draw(seed, n, *shape)
    weights = np.random.default_rng(seed).uniform(0.5, 2, n)
    if task == "SVC":
        z = z > np.median(z)
        problem = smo.classification(X, z, C, KERNELS[kernel], weights)
    elif task == "SVR":
        problem = smo.regression(X, z, C, KERNELS[kernel], weights=weights)
    else:
        problem = smo.one_class(X, 0.5, KERNELS[kernel], weights)
    bound = {} if task == "OneClassSVM" else {"C": C}
    model = getattr(smo, task)(kernel=kernel, tol=1e-6, **OPTIONS, **bound).fit(X, z, weights)
    result = smo.solve(problem, tol=1e-6)
    scores = getattr(model, "decision_function", model.predict)(X)
    assert model.dual_objective_[0] == pytest.approx(result.dual_objective, rel=1e-7, abs=1e-5)
    np.testing.assert_allclose(scores, result.model.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("task", ["SVC", "SVR", "OneClassSVM"])
@pytest.mark.parametrize(
    ("d", "density", "cache_size"), [(3, 1, 200), (130, 1, 200), (130, 1, 8), (5000, 0.004, 200)]
)
def test_the_reported_gap_is_the_true_one(task, d, density, cache_size):
    """Large enough for shrinking, or for a cache that holds all the columns or only some."""
    X, z = draw(0, 2000, d, density)
    y = z > 0 if task == "SVC" else z
    X = sparse.csr_array(X) if density < 1 else X
    model = getattr(smo, task)(gamma=0.2, cache_size=cache_size).fit(X, y)
    true = judge(model, X, y)
    assert true["gap"] <= 1e-3
    assert model.kkt_gap_[0] == pytest.approx(true["gap"], abs=1e-9)
    assert model.dual_objective_[0] == pytest.approx(true["W"], rel=1e-10)


@pytest.mark.parametrize("as_sparse", [False, True])
@pytest.mark.parametrize("name", ["rbf", "poly", "sigmoid"])
@pytest.mark.parametrize("precision", ["single", "double"])
def test_compiled_sums_are_within_their_rounding_bound(name, as_sparse, precision):
    X, weights = draw(3, 203, 37, 0.3)
    kernel = (KERNELS | {"sigmoid": smo.Sigmoid(0.2, 1.0)})[name]
    gram = CompiledGram(kernel, sparse.csr_array(X) if as_sparse else X, 1.0, 200)
    assert gram.single
    rows, scores = np.arange(203), np.zeros(203)
    if precision == "single":
        gram.add(rows, weights, rows, scores)
        bound = gram.drift(abs(weights))
    else:
        scores, bound = gram.fresh(rows, weights, rows)
    true = pairwise_kernels(X, metric=name, filter_params=True, **OPTIONS) @ weights
    assert (abs(scores - true) <= bound / 4).all()
    assert bound.max() < (0.1 if precision == "single" else 1e-9)


@pytest.mark.parametrize("kernel", [*KERNELS, "precomputed"])
def test_many_classes_of_very_different_sizes(kernel):
    """Small pairs go in batches, in several groups, and the large class's pairs one by one."""
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat(np.arange(23), [1, 2, 3, 200, *rng.integers(4, 60, 19)]))
    X = (rng.normal(size=(23, 4))[y] + rng.normal(size=(len(y), 4))) / 2
    weights = rng.uniform(0.5, 2, len(y))
    rows = X @ X.T if kernel == "precomputed" else X
    options = {"kernel": kernel, "tol": 1e-5, "decision_function_shape": "ovo", **OPTIONS}
    ours, theirs = (SVC(**options).fit(rows, y, weights) for SVC in (smo.SVC, svm.SVC))
    np.testing.assert_allclose(
        ours.decision_function(rows), theirs.decision_function(rows), atol=2e-3, rtol=1e-3
    )
    assert ours.kkt_gap_.max() <= 1e-5


@pytest.mark.parametrize("kernel", ["rbf", "poly", "sigmoid"])
def test_predict_has_the_signs_of_float64_even_next_to_the_boundary(kernel):
    X, z = draw(1, 600, 30, 1)
    model = smo.SVC(kernel=kernel, gamma=0.1, coef0=0.5).fit(X, z > 0)
    f = model.decision_function(X)
    below, above = X[f < 0][:100], X[f > 0][:100]
    for _ in range(32):  # bisect, to far within float32's rounding
        middle = (below + above) / 2
        positive = (model.decision_function(middle) > 0)[:, None]
        below, above = np.where(positive, below, middle), np.where(positive, middle, above)
    assert model.predict(np.vstack([below, above])).tolist() == [False] * 100 + [True] * 100
    assert "_single" in vars(model._machine) and model._machine._single_pays


@pytest.mark.parametrize("classes", [3, 5])
def test_predict_picks_the_class_of_float64_even_next_to_a_boundary(classes):
    X, z = draw(1, 900, 30, 1)
    y = np.digitize(z, np.quantile(z, np.arange(1, classes) / classes))
    model = smo.SVC(gamma=0.1).fit(X, y)

    def best(rows):
        return model.decision_function(rows).argmax(axis=1)

    first = best(X) == 1
    inside, outside = X[first][:100], X[~first][:100]
    for _ in range(32):
        middle = (inside + outside) / 2
        moves = (best(middle) == 1)[:, None]
        inside, outside = np.where(moves, middle, inside), np.where(moves, outside, middle)
    rows = np.vstack([inside, outside, 2 * X])
    assert model.predict(rows).tolist() == best(rows).tolist()
    assert model._machine._single_pays


@pytest.mark.parametrize("task", ["SVC", "SVR", "OneClassSVM"])
def test_working_sets_from_samples_of_many_rows_end_at_the_optimum_of_all(task):
    X, z = draw(2, 2 * SAMPLE, 2, 1)
    y = z > 1.5 if task == "SVC" else z
    model = getattr(smo, task)(gamma=0.2).fit(X, y)
    true = judge(model, X, y)
    assert true["gap"] <= 1e-3
    assert model.kkt_gap_[0] == pytest.approx(true["gap"], abs=1e-9)


@pytest.mark.parametrize(
    ("d", "density", "cache_size"), [(12, 1, 200), (80, 1, 200), (400, 0.2, 200), (80, 1, 5)]
)
def test_many_free_rows_are_solved_in_one_block_if_there_is_room(
    d, density, cache_size, monkeypatch
):
    X, z = draw(4, 1501, d, density)
    sizes, block = [], CompiledGram.block
    monkeypatch.setattr(CompiledGram, "block", lambda g, r: sizes.append(len(r)) or block(g, r))
    model = smo.SVC(C=5, gamma=1, cache_size=cache_size).fit(X, z > 0)
    assert (max(sizes) > 1024) == (cache_size == 200)
    assert judge(model, X, z > 0)["gap"] <= 1e-3


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("trained_on", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("levels", [4, 30])
def test_one_hot_columns_that_are_mostly_ones(kernel, trained_on, levels):
    """They are centred on 1. New rows may come dense or sparse, many or one."""
    rng = np.random.default_rng(0)
    codes = rng.integers(levels, size=(1200, 10)) * (rng.random((1200, 10)) < 0.3)
    X, y = np.eye(levels)[codes].reshape(1200, -1), codes[:, :3].sum(axis=1) % 3 == 0
    model = smo.SVC(kernel=kernel, tol=1e-6, **OPTIONS).fit(trained_on(X[:1000]), y[:1000])
    peer = svm.SVC(kernel=kernel, tol=1e-6, **OPTIONS).fit(X[:1000], y[:1000])
    for new in X, X[-1:]:
        for form in np.asarray, sparse.csr_array:
            scores = model.decision_function(form(new))
            np.testing.assert_allclose(scores, peer.decision_function(new), atol=1e-3)
            assert (model.predict(form(new)) == (scores > 0)).all()


@pytest.mark.parametrize("task", ["SVC", "SVR"])
@pytest.mark.parametrize("cache_size", [0.001, 0.5, 6, 200])
def test_a_given_kernel_with_room_for_one_row_or_for_all(task, cache_size):
    X, z = draw(5, 300 if cache_size < 0.1 else 1100, 4, 1)
    y = np.digitize(z, [-1, 2.5]) if task == "SVC" else z
    options = {"tol": 1e-6} | ({"decision_function_shape": "ovo"} if task == "SVC" else {})

    def scores(library, kernel, rows):
        model = getattr(library, task)(kernel=kernel, cache_size=cache_size, **options)
        return getattr(model.fit(rows, y), "decision_function", model.predict)(rows)

    K = (kernel := KERNELS["rbf"])(X, X)
    K.flags.writeable = False
    wanted = scores(svm, "precomputed", K)
    np.testing.assert_allclose(scores(smo, kernel, X), wanted, atol=1e-3)
    np.testing.assert_allclose(scores(smo, "precomputed", K), wanted, atol=1e-3)


@pytest.mark.parametrize("seed", range(20))
def test_one_uneven_pair_in_a_large_matrix_is_found(seed):
    rng = np.random.default_rng(seed)
    X, (i, j) = rng.normal(size=(400, 3)), np.sort(rng.choice(400, 2, replace=False))
    K = KERNELS["rbf"](X, X)
    K[j, i] += 2e-5
    with pytest.raises(ValueError, match=rf"K\[{i}, {j}\] is not"):
        smo.SVC(kernel="precomputed").fit(K, X[:, 0] > 0)
