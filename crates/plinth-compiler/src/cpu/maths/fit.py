#!/usr/bin/env python3
"""Writes generated/constants.rs: the polynomials and the split constants of the inline maths.

Each polynomial minimises the greatest relative error of the function that it serves, by Lawson's
reweighted least squares on Chebyshev nodes. Coefficients are then rounded one at a time, lowest
first, and the rest fitted again to make up for it.
"""

import math
import struct
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, getcontext
from pathlib import Path

getcontext().prec = 160
ONE = Decimal(1)
NODES = 240
ROUNDS = 40

Function = Callable[[Decimal], Decimal]


def series(term: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    total, index = Decimal(0), 0
    while total + term != total:
        total, index = total + term, index + 1
        term *= ratio(index)
    return total


def sin(x: Decimal) -> Decimal:
    return series(x, lambda k: -x * x / (2 * k * (2 * k + 1)))


def cos(x: Decimal) -> Decimal:
    return series(ONE, lambda k: -x * x / (2 * k * (2 * k - 1)))


def atan(x: Decimal) -> Decimal:
    return series(x / (1 + x * x), lambda k: 2 * k * x * x / ((2 * k + 1) * (1 + x * x)))


PI = 4 * atan(ONE)


def scaled_erfc(x: Decimal) -> Decimal:
    """exp(x²) erfc(x). The series cancels for large x, where the continued fraction is quick."""
    if x < 8:
        return (x * x).exp() - 2 / PI.sqrt() * series(x, lambda k: 2 * x * x / (2 * k + 1))
    fraction = x
    for k in range(200, 0, -1):
        fraction = x + k / (2 * fraction)
    return 1 / (fraction * PI.sqrt())


@dataclass
class Fit:
    """A P(x) such that `exact` is close to `base + factor * P(x)`, relative to `scale`."""

    name: str
    meaning: str
    terms: tuple[int, int]
    low: float
    highs: tuple[float, float]
    parts: Callable[[Decimal], tuple[Decimal, Decimal, Decimal]]


def relative(exact: Decimal, base: Decimal, factor: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    """What is left for the polynomial, its factor, and the size that errors are measured by."""
    return exact - base, factor, exact


def odd(function: Function) -> Callable[[Decimal], tuple[Decimal, Decimal, Decimal]]:
    return lambda z: relative(function(z.sqrt()), z.sqrt(), z * z.sqrt())


def atanh_parts(z: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    s = z.sqrt()
    return relative(((1 + s) / (1 - s)).ln(), 2 * s + 2 * s * z / 3, s * z * z)


def erf_parts(x: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    erfc = scaled_erfc(x) / (x * x).exp()
    return erfc.ln(), x, (1 - erfc) / erfc


def erfc_parts(t: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    x = 3 * (1 + t) / (1 - t)
    return relative(scaled_erfc(x), Decimal(0), 1 / (x + 3))


FITS = [
    Fit(
        "EXP",
        "eʳ - 1 = r + r² P(r)",
        (5, 10),
        -0.3467,
        (0.3467, 0.3467),
        lambda r: relative(r.exp() - 1, r, r * r),
    ),
    Fit(
        "LOG",
        "ln(1 + f) = f + f² P(f)",
        (8, 0),
        -0.293,
        (0.4143, 0),
        lambda f: relative((1 + f).ln(), f, f * f),
    ),
    Fit("ATANH", "2 atanh s = 2s + ⅔s³ + s⁵ P(s²)", (3, 7), 0, (0.02944, 0.02944), atanh_parts),
    Fit("SIN", "sin r = r + r³ P(r²)", (3, 6), 0, (0.626, 0.617), odd(sin)),
    Fit(
        "COS",
        "cos r = 1 + r² P(r²)",
        (4, 7),
        0,
        (0.626, 0.617),
        lambda z: relative(cos(z.sqrt()), ONE, z),
    ),
    Fit("ATAN", "atan t = t + t³ P(t²)", (8, 19), 0, (1, 1), odd(atan)),
    Fit("ERF", "erf x = 1 - exp(x P(x))", (9, 0), 0, (4, 0), erf_parts),
    Fit(
        "ERFC",
        "erfc x = exp(-x²) P(t) / (x + 3), with t = (x - 3) / (x + 3)",
        (10, 22),
        -1,
        (0.55, 0.804),
        erfc_parts,
    ),
]

CONSTANTS = [
    ("LN_2", Decimal(2).ln(), 2),
    ("LOG2_E", 1 / Decimal(2).ln(), 2),
    ("LOG10_2", Decimal(2).log10(), 2),
    ("LOG10_E", 1 / Decimal(10).ln(), 2),
    ("TWO_THIRDS", Decimal(2) / 3, 2),
    ("HALF_PI", PI / 2, 3),
]


def rounded(value: Decimal, single: bool) -> Decimal:
    double = float(value)
    return Decimal(struct.unpack("f", struct.pack("f", double))[0] if single else double)


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Solves a positive definite system, each row of which ends in its right-hand side."""
    for index in range(len(rows)):
        pivot = [entry / rows[index][index] for entry in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def polynomial(fit: Fit, single: bool) -> tuple[list[Decimal], float]:
    """The coefficients, lowest first, and their greatest error in units of the last place."""
    terms, high = fit.terms[not single], fit.highs[not single]
    angles = [math.pi * (node + 0.5) / NODES for node in range(NODES)]
    nodes = [Decimal(fit.low + (high - fit.low) * (1 - math.cos(a)) / 2) for a in angles]
    parts = [fit.parts(x) for x in nodes]
    targets = [rest / scale for rest, _, scale in parts]
    basis = [
        [factor / scale * x**k for (_, factor, scale), x in zip(parts, nodes, strict=True)]
        for k in range(terms)
    ]
    weights = [ONE] * NODES

    def errors(known: list[Decimal]) -> list[Decimal]:
        return [
            t - sum(c * basis[k][i] for k, c in enumerate(known)) for i, t in enumerate(targets)
        ]

    def fit_rest(known: list[Decimal]) -> list[Decimal]:
        def dot(a: list[Decimal], b: list[Decimal]) -> Decimal:
            return sum((w * x * y for w, x, y in zip(weights, a, b, strict=True)), Decimal(0))

        columns = [*basis[len(known) :], errors(known)]
        return solve([[dot(row, column) for column in columns] for row in columns[:-1]])

    for _ in range(ROUNDS):
        weights = [w * abs(e) for w, e in zip(weights, errors(fit_rest([])), strict=True)]
    known: list[Decimal] = []
    while len(known) < terms:
        known.append(rounded(fit_rest(known)[0], single))
    return known, float(max(map(abs, errors(known)))) * 2 ** (24 if single else 53)


def split(value: Decimal, parts: int, single: bool) -> list[Decimal]:
    first = rounded(value, single)
    return [first, *split(value - first, parts - 1, single)] if parts else []


def table(name: str, comment: str, rows: list[list[Decimal]]) -> str:
    bits = [", ".join(f"0x{struct.pack('>d', float(n)).hex()}" for n in row) for row in rows]
    return f"\n/// {comment}\npub const {name}: Table = [&[{bits[0]}], &[{bits[1]}]];\n"


def main() -> None:
    text = "//! Written by `fit.py`. Errors are those of the polynomial alone, in ULP at most.\n\n"
    text += "/// The bits of doubles: a list for use with `float`, and one for `double`.\n"
    text += "pub type Table = [&'static [u64]; 2];\n"
    for fit in FITS:
        found = [polynomial(fit, single) for single in (True, False) if fit.terms[not single]]
        errors = " and ".join(f"{error:.2g}" for _, error in found)
        text += table(fit.name, f"{fit.meaning}, within {errors}.", [*(f[0] for f in found), []])
    for name, value, parts in CONSTANTS:
        rows = [split(value, parts, single) for single in (True, False)]
        text += table(name, f"{value:.6}…, as a sum of {parts}.", rows)
    path = Path(__file__).parent / "generated/constants.rs"
    path.write_text(text)
    subprocess.run(["rustfmt", "--edition=2024", path], check=True)


if __name__ == "__main__":
    main()
