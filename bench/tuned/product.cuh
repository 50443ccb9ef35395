// The check of a product of square matrices.
#pragma once

#include "tuned.cuh"

// `right` is stored by rows, or by columns if it `is_transposed`.
template <class T, class R>
void expect_product(const std::vector<T> &left, const std::vector<T> &right, bool is_transposed,
                    const R *out, int side, double tolerance) {
    const auto got = download(out, side * side);
    for (int at = 0; at < side * side; at += 4093) {
        const int row = at / side, column = at % side;
        double sum = 0;
        for (int k = 0; k < side; k++)
            sum += double(float(left[row * side + k])) *
                   float(right[is_transposed ? column * side + k : k * side + column]);
        expect(got[at], sum, tolerance);
    }
}
