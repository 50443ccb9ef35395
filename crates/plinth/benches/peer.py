"""dpnp's side of arrays.rs: reads the three inputs, then times one round of each workload named."""

import math
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

# Imported by name, since the type checker runs where neither is installed.
dpnp: Any = import_module("dpnp")
numpy: Any = import_module("numpy")

LEN = 1 << 24
SIDE = 1 << 12
PRODUCT_SIDE = 1 << 10
ROUND_SECONDS = 0.02


def square(x: Any) -> Any:
    return x[: PRODUCT_SIDE**2].reshape(PRODUCT_SIDE, PRODUCT_SIDE)


# Each takes dpnp or NumPy, and then the inputs.
WORKLOADS: dict[str, Callable[[Any, Any, Any, Any], Any]] = {
    "expression": lambda xp, a, b, c: (a * b + c) * 0.5 - a * c,
    "sum": lambda xp, a, b, c: xp.sum(a),
    "row-sums": lambda xp, a, b, c: xp.sum(a.reshape(SIDE, SIDE), axis=1),
    "column-sums": lambda xp, a, b, c: xp.sum(a.reshape(SIDE, SIDE), axis=0),
    "scan": lambda xp, a, b, c: xp.cumsum(a),
    "sort": lambda xp, a, b, c: xp.sort(a),
    "matmul": lambda xp, a, b, c: square(a) @ square(b),
}


def main() -> None:
    on_host = numpy.frombuffer(sys.stdin.buffer.read(3 * LEN * 4), "<f4").reshape(3, LEN)
    inputs = [dpnp.asarray(row) for row in on_host]
    repeats: dict[str, int] = {}
    for line in sys.stdin.buffer:
        name = line.decode().strip()
        run = WORKLOADS[name]
        if name not in repeats:
            expected = run(numpy, *on_host.astype("f8"))
            actual = dpnp.asnumpy(run(dpnp, *inputs))
            numpy.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-6)
            repeats[name] = 1

        start = time.perf_counter()
        for _ in range(repeats[name]):
            run(dpnp, *inputs)
        inputs[0].sycl_queue.wait()
        seconds = (time.perf_counter() - start) / repeats[name]
        repeats[name] = math.ceil(ROUND_SECONDS / seconds)
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
