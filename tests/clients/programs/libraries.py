"""oneMKL through dpnp against NumPy, or scikit-learn-intelex against scikit-learn.

The argument is `onemkl` or `sklearn`.
"""

import importlib
import sys
from collections.abc import Callable
from typing import Any

dpctl, dpnp, np = map(importlib.import_module, ["dpctl", "dpnp", "numpy"])
assert_allclose = np.testing.assert_allclose
random = np.random.default_rng(7)


def onemkl() -> None:
    matrix = random.random((150, 150)) + 40 * np.eye(150)
    operations: list[Callable[[Any, Any], Any]] = [
        lambda library, a: a @ a[0],
        lambda library, a: a @ a,
        lambda library, a: library.linalg.solve(a, a[1]),
        lambda library, a: library.fft.fft(a[2, :128]),
    ]
    for operation in operations:
        result = operation(dpnp, dpnp.asarray(matrix)).asnumpy()
        assert_allclose(result, operation(np, matrix), rtol=1e-9, atol=1e-12)


def sklearn() -> None:
    sklearnex = importlib.import_module("sklearnex")
    x = random.normal(size=(600, 5)) + 6 * random.integers(0, 2, (600, 1))
    y = x @ np.arange(5) + random.normal(size=600)

    def fit(module: str, name: str, options: Any, result: str) -> Any:
        estimator = getattr(importlib.import_module(module), name)
        return getattr(estimator(**options).fit(x, y), result)

    for module, name, options, result in [
        ("linear_model", "LinearRegression", {}, "coef_"),
        ("decomposition", "PCA", {"n_components": 2}, "explained_variance_"),
        ("cluster", "KMeans", {"n_clusters": 2, "init": x[:2], "n_init": 1}, "cluster_centers_"),
    ]:
        with sklearnex.config_context(target_offload="gpu", allow_fallback_to_host=False):
            offloaded = fit(f"sklearnex.{module}", name, options, result)
        expected = fit(f"sklearn.{module}", name, options, result)
        assert_allclose(offloaded, expected, rtol=1e-6, atol=1e-9)


print(dpctl.SyclDevice().name)
{"onemkl": onemkl, "sklearn": sklearn}[sys.argv[1]]()
