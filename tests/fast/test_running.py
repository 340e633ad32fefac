"""Threads, interruption and memory."""

import _thread
import signal
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from sklearn import svm
from threadpoolctl import threadpool_limits

import smo
from smo.fast import solver, workers


def data(n=3000, classes=2):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, 5))
    return X, np.digitize(X[:, 0] * X[:, 1] + rng.normal(size=n), np.linspace(0, 1, classes - 1))


def model_of(X, y):
    model = smo.SVC().fit(X, y)
    return model.dual_coef_.tobytes(), model.intercept_.tobytes(), model.predict(X).tobytes()


@pytest.mark.parametrize("classes", [2, 4])
def test_threads_never_change_the_model(classes):
    X, y = data(classes=classes)
    with threadpool_limits(1):
        alone = model_of(X, y)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(model_of, [X] * 4, [y] * 4)) == {alone} == {model_of(X, y)}


@pytest.mark.parametrize(("d", "density"), [(200, 1), (150, 0.1), (20_000, 0.002)])
def test_threads_never_change_a_model_of_wide_rows(d, density):
    X = sparse.random_array((1500, d), density=density, rng=np.random.default_rng(0), format="csr")
    y = np.arange(1500) % 2
    with threadpool_limits(1):
        alone = smo.SVC().fit(X, y)
    shared = smo.SVC().fit(X, y)
    assert (alone.dual_coef_ != shared.dual_coef_).nnz == 0
    assert alone.intercept_ == shared.intercept_


def test_a_thread_limit_is_respected():
    used = set()
    with threadpool_limits(1):
        workers.share(lambda _: used.add(threading.get_ident()) or np.sort(data()[0]), range(50))
    assert used == {threading.get_ident()}


@pytest.mark.parametrize("classes", [2, 6])
def test_ctrl_c_ends_a_fit_and_leaves_the_estimator_usable(classes, monkeypatch, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    X, y = data(4000, classes)
    calls, choose = [], solver.choose

    def interrupting(*arguments):
        calls.append(1)
        if len(calls) == 3:
            _thread.interrupt_main()
        return choose(*arguments)

    monkeypatch.setattr(solver, "choose", interrupting)
    model = smo.SVC()
    with pytest.raises(KeyboardInterrupt):
        model.fit(X, y)
    cut_short = len(calls)
    assert model.fit(X, y).fit_status_ == 0
    assert cut_short < (len(calls) - cut_short) / 2


def peak_megabytes(model, X, y):
    smo.SVC().fit(*data(10))
    tracemalloc.start()
    model.fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    return peak


def test_memory_stays_within_the_cache():
    X = np.random.default_rng(0).normal(size=(4000, 120))  # K would take 122 MB
    assert peak_megabytes(smo.SVC(cache_size=20), X, X[:, 0] > 0) < 20 + 6 * X.nbytes / 2**20


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_wide_sparse_rows_are_never_made_dense(kernel):
    rng = np.random.default_rng(0)
    where = np.repeat(np.arange(1000), 20), rng.integers(200_000, size=20_000)
    X = sparse.csr_array((rng.random(20_000), where), (1000, 200_000))  # 1,526 MB if dense
    assert peak_megabytes(smo.SVC(kernel=kernel), X, np.arange(1000) % 2) < 40


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("classes", [2, 3])
def test_hashed_columns_cost_what_their_entries_cost(kernel, classes):
    rng = np.random.default_rng(0)
    narrow = sparse.random_array((700, 2000), density=0.01, rng=rng, format="csr")
    places, y = np.sort(rng.choice(2**33, 2000, replace=False)), np.arange(400) % classes
    wide = sparse.csr_array((narrow.data, places[narrow.indices], narrow.indptr), (700, 2**33))
    model, peer = (m.SVC(kernel=kernel, gamma=0.1, tol=1e-6) for m in (smo, svm))
    assert peak_megabytes(model, wide[:400], y) < 20
    peer.fit(narrow[:400], y)  # the other rows use columns that training never saw
    np.testing.assert_allclose(
        model.decision_function(wide), peer.decision_function(narrow), atol=1e-4
    )
    if kernel == "linear":
        w = model.coef_.tocoo()
        found = sparse.coo_array((w.data, (w.row, places.searchsorted(w.col))), peer.coef_.shape)
        np.testing.assert_allclose(found.toarray(), peer.coef_.toarray(), atol=1e-4)


def test_many_classes_predict_in_strips():
    X = np.random.default_rng(0).normal(size=(6000, 3))  # all the pairs' scores would take 227 MB
    model = smo.SVC().fit(X[:300], np.arange(300) % 100)
    tracemalloc.start()
    model.predict(X)
    assert tracemalloc.get_traced_memory()[1] < 80 * 2**20
    tracemalloc.stop()


def test_ctrl_c_at_any_moment_is_a_keyboard_interrupt(request):
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGALRM, before))
    X, y = data(20_000)
    smo.SVC().fit(X[:300], y[:300])
    for delay in np.linspace(0.001, 0.03, 60):
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, delay)
            while True:
                smo.SVC().fit(X, y)
