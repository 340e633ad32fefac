"""Each operation on lanes against NumPy. They rest on Numba's internals, which may change."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numba import njit

from smo.fast.compiled import lanes
from smo.fast.compiled.lanes import add_to, entry, exp2, filled, greatest, if_above, load, store


@njit
def everything(a, b, places, out, total):
    W, n = lanes.width(a), len(a)
    for t in range(0, n, W):
        x, z = load(a, t), load(b, t)
        store(out, t, x + z)
        store(out, n + t, 2 - x)
        store(out, 2 * n + t, x * z)
        store(out, 3 * n + t, x / z)
        store(out, 4 * n + t, if_above(x, z, x, 7))
        store(out, 5 * n + t, filled(a, greatest(x)))
        store(out, 6 * n + t, filled(a, entry(b, t + 1)))
        store(out, 8 * n + t, lanes.gather(b, 3, places, t))
        add_to(total, t, x)
    for t in range(0, n, 2 * W):
        store(out, 7 * n + t, exp2(lanes.load_two(a, t)))
    nothing = lanes.zeros(n, a.dtype)
    for t in range(0, n, 4 * W):
        store(out, 9 * n + t, lanes.load_four(a, t) + lanes.load_four(nothing, t))
    return W


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_lanes_do_what_numpy_does(dtype):
    a, b = np.random.default_rng(0).uniform(-60, 60, (2, 4096)).astype(dtype)
    a[:5], b[:5] = [0, 0.5, -0.5, 1, -60], [1, 0.5, -0.5, np.nan, np.inf]
    out, total = np.zeros((10, 4096), dtype), np.full(4096, 1e-9)
    places = np.random.default_rng(1).integers(4000, size=4096)
    W = everything(a, b, places, out, total)
    assert W * a.itemsize == lanes.BYTES
    by_lane = a.reshape(-1, W).max(axis=1).repeat(W), b[1::W].repeat(W)
    exact = a + b, 2 - a, a * b, a / b, np.where(a > b, a, 7), *by_lane
    np.testing.assert_array_equal(out[:7], exact)
    np.testing.assert_array_equal(out[8], b[3 + places])
    np.testing.assert_array_equal(out[9], a)
    np.testing.assert_array_equal(total, a.astype(float) + 1e-9)
    true = np.exp2(a.astype(np.longdouble))
    assert abs(out[7] / true - 1).max() < 8 * np.finfo(dtype).eps  # as `rounding_factors` assumes


@njit(nogil=True)
def claim_many(counter, claimed):
    for k in range(len(claimed)):
        claimed[k] = lanes.claim(counter, 3)


def test_no_two_threads_claim_the_same_number():
    counter, claimed = np.zeros(1, np.int64), np.zeros((4, 500_000), np.int64)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(claim_many, [counter] * 4, claimed))
    np.testing.assert_array_equal(np.sort(claimed, axis=None), 3 * np.arange(claimed.size))


def test_too_many_zeros_are_a_memory_error():
    with pytest.raises(MemoryError):
        njit(lambda: len(lanes.zeros(2**57, np.float64)))()
