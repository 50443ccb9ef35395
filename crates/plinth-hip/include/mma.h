// Matrix products by whole warps, as PTX's `mma`.
//
// A matrix is cut into tiles of 8 lines. Four threads share a line, and each has one register of it
// in each tile. `mma` has 16 rows, so an accumulator with fewer rows than columns is held
// transposed.
#pragma once

#include <cuda_bf16.h>

#define __CUDA_MMA_H__

#ifdef __PLINTH_CC
namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}
} // namespace wmma
} // namespace nvcuda

namespace __plinth {
template <class _Tp> struct __element {
    typedef _Tp _Stored;
};
template <> struct __element<nvcuda::wmma::precision::tf32> : __element<float> {};

// The line, and the place in it, of each element that a thread has. The tiles go first across the
// lines, two at a time, then along them, and then across the rest.
template <int _Lines, int _Length, int _InRegister> struct __tiles {
    static constexpr int __count = _Lines * _Length / 32, __paired = _Lines > 8 ? 2 : 1;
    static constexpr int __along = _Length / 4 / _InRegister;
    static __PLINTH_DEVICE int __line(int __i) {
        const int __tile = __i / _InRegister;
        return (__tile / __paired / __along * 2 + __tile % __paired) * 8 + __lane_id() / 4;
    }
    static __PLINTH_DEVICE int __place(int __i) {
        return (__i / _InRegister / __paired % __along * 4 + __lane_id() % 4) * _InRegister +
               __i % _InRegister;
    }
};

template <class _Tiles, bool _ByColumns> struct __held {
    static constexpr int __count = _Tiles::__count;
    static constexpr bool __by_columns = _ByColumns;
    static __PLINTH_DEVICE int __row(int __i) {
        return _ByColumns ? _Tiles::__place(__i) : _Tiles::__line(__i);
    }
    static __PLINTH_DEVICE int __column(int __i) {
        return _ByColumns ? _Tiles::__line(__i) : _Tiles::__place(__i);
    }
};

// The row and the column of each element that a thread has, given how many are in a register.
template <class _Use, int _Rows, int _Columns, int _Depth, int _Packed>
struct __share
    : __held<
          __tiles<(_Rows < _Columns ? _Columns : _Rows), (_Rows < _Columns ? _Rows : _Columns), 2>,
          (_Rows < _Columns)> {};
template <int _Rows, int _Columns, int _Depth, int _Packed>
struct __share<nvcuda::wmma::matrix_a, _Rows, _Columns, _Depth, _Packed>
    : __held<__tiles<_Rows, _Depth, _Packed>, false> {};
template <int _Rows, int _Columns, int _Depth, int _Packed>
struct __share<nvcuda::wmma::matrix_b, _Rows, _Columns, _Depth, _Packed>
    : __held<__tiles<_Columns, _Depth, _Packed>, true> {};

// Adds the product of the registers at `__a`, and every `__step`th at `__b`, to those at `__c`.
#define __PLINTH_PRODUCT(Factor, Sum, form, ...)                                                   \
    __PLINTH_LAZY __PLINTH_DEVICE void __add_product(                                              \
        Factor *, Sum *, unsigned *__c, const unsigned *__a, const unsigned *__b, int __step) {    \
        asm("mma.sync.aligned." form __VA_ARGS__);                                                 \
    }
// clang-format off
#define __PLINTH_SUMS "+r"(__c[0]), "+r"(__c[1]), "+r"(__c[2]), "+r"(__c[3])
#define __PLINTH_FACTORS \
    "r"(__a[0]), "r"(__a[1]), "r"(__a[2]), "r"(__a[3]), "r"(__b[0]), "r"(__b[__step])
#define __PLINTH_WIDE \
    " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
    : __PLINTH_SUMS : __PLINTH_FACTORS
#define __PLINTH_BYTES \
    " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
    : __PLINTH_SUMS : "r"(__a[0]), "r"(__a[1]), "r"(__b[0 * __step])
__PLINTH_PRODUCT(__half, float, "m16n8k16.row.col.f32.f16.f16.f32", __PLINTH_WIDE)
__PLINTH_PRODUCT(__nv_bfloat16, float, "m16n8k16.row.col.f32.bf16.bf16.f32", __PLINTH_WIDE)
__PLINTH_PRODUCT(float, float, "m16n8k8.row.col.f32.tf32.tf32.f32", __PLINTH_WIDE)
__PLINTH_PRODUCT(signed char, int, "m16n8k16.row.col.s32.s8.s8.s32", __PLINTH_BYTES)
__PLINTH_PRODUCT(unsigned char, int, "m16n8k16.row.col.s32.u8.u8.s32", __PLINTH_BYTES)
__PLINTH_PRODUCT(__half, __half, "m16n8k16.row.col.f16.f16.f16.f16",
                 " {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
                 : "+r"(__c[0]), "+r"(__c[1]) : __PLINTH_FACTORS)
// clang-format on
#undef __PLINTH_BYTES
#undef __PLINTH_WIDE
#undef __PLINTH_FACTORS
#undef __PLINTH_SUMS
#undef __PLINTH_PRODUCT

// Adds the product of two factors, of which the first has no fewer lines, to a thread's sums.
template <int _Lines, class _Sum, int _Sums, class _Factor, int _Left, int _Right>
__PLINTH_DEVICE void __add_products(_Sum (&__sums)[_Sums], const _Factor (&__left)[_Left],
                                    const _Factor (&__right)[_Right]) {
    unsigned __c[sizeof __sums / 4], __a[sizeof __left / 4], __b[sizeof __right / 4];
    __builtin_memcpy(__c, __sums, sizeof __c);
    __builtin_memcpy(__a, __left, sizeof __a);
    __builtin_memcpy(__b, __right, sizeof __b);
    // There are two products: of two pairs of the left factor's tiles, or of two of the right
    // one's.
    const int __next_left = _Lines > 16 ? sizeof __a / 8 : 0, __step = _Lines > 16 ? 1 : 2;
    __add_product((_Factor *)0, __sums, __c, __a, __b, __step);
    __add_product((_Factor *)0, __sums, __c + sizeof __c / 8, __a + __next_left, __b + __step - 1,
                  __step);
    __builtin_memcpy((void *)__sums, __c, sizeof __c);
}
template <int>
__PLINTH_DEVICE void __add_products(double (&__c)[2], const double (&__a)[1],
                                    const double (&__b)[1]) {
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(__c[0]), "+d"(__c[1])
        : "d"(__a[0]), "d"(__b[0]));
}

template <class _Share>
__PLINTH_DEVICE size_t __element_offset(int __i, size_t __stride, bool __by_rows) {
    const size_t __row = _Share::__row(__i), __column = _Share::__column(__i);
    return __by_rows ? __row * __stride + __column : __column * __stride + __row;
}

template <class _Tp> __PLINTH_DEVICE _Tp __kept_finite(_Tp __x, _Tp __most) {
    return __x != __x ? 0 : min(max(__x, -__most), __most);
}
__PLINTH_DEVICE float __saturated(__half *, float __sum, float) {
    return __kept_finite(__sum, 65504.0f);
}
__PLINTH_DEVICE float __saturated(float *, float __sum, float) {
    return __kept_finite(__sum, __FLT_MAX__);
}
__PLINTH_DEVICE double __saturated(double *, double __sum, double) {
    return __kept_finite(__sum, __DBL_MAX__);
}
// This sum was made from zero, so that it can be added to its term without wrapping.
__PLINTH_DEVICE long __saturated(int *, long __sum, long __term) {
    return min(max(__sum + __term, INT_MIN), INT_MAX);
}

// The type in which a term is summed to give a result.
template <class _Result, class _Term> struct __summed : __element<float> {};
template <class _Tp> struct __summed<_Tp, _Tp> : __element<_Tp> {};
} // namespace __plinth

namespace nvcuda {
namespace wmma {
template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp, class _Layout = void>
struct fragment {
    typedef _Tp element_type;
    typedef typename __plinth::__element<_Tp>::_Stored storage_element_type;
    static constexpr int __bytes = sizeof(storage_element_type);
    static constexpr bool __is_sum = __is_same(_Use, accumulator);
    static_assert(__bytes == 8 ? _Rows == 8 && _Columns == 8 && _Depth == 4
                               : _Rows * _Columns == 256 && _Rows >= 8 && _Columns >= 8 &&
                                     (__is_sum || _Depth == (__bytes == 4 ? 8 : 16)),
                  "no GPU has fragments of this shape");
    typedef __plinth::__share<_Use, _Rows, _Columns, _Depth, (__bytes < 4 ? 4 / __bytes : 1)>
        _Share;
    enum { num_elements = _Share::__count, num_storage_elements = num_elements };
    storage_element_type x[num_elements];
};

// Rounds to ten bits after the point, with halves away from zero.
__PLINTH_DEVICE float __float_to_tf32(float __x) {
    return isfinite(__x) ? __uint_as_float((__float_as_uint(__x) + 0x1000) & ~0x1fffu) : __x;
}

template <class _Fragment>
__PLINTH_DEVICE void fill_fragment(_Fragment &__to,
                                   const typename _Fragment::storage_element_type &__value) {
#pragma unroll
    for (int __i = 0; __i < __to.num_elements; __i++)
        __to.x[__i] = __value;
}

// On a GPU a whole warp moves a matrix in one step, so programs put no barrier around it.
template <class _Fragment>
__PLINTH_DEVICE void load_matrix_sync(_Fragment &__to,
                                      const typename _Fragment::storage_element_type *__from,
                                      unsigned __stride, layout_t __layout) {
    typedef typename _Fragment::_Share _Share;
    const bool __by_rows = __layout == mem_row_major;
    // CUDA requires each line to be aligned, so neighbours in one are read as a word.
    const bool __by_words =
        __to.__bytes < 4 && !_Fragment::__is_sum && __by_rows != _Share::__by_columns;
    __syncwarp();
#pragma unroll
    for (int __i = 0; __i < __to.num_elements; __i++) {
        const auto *__at = __from + __plinth::__element_offset<_Share>(__i, __stride, __by_rows);
        if (!__by_words) {
            __to.x[__i] = *__at;
        } else if (__i * __to.__bytes % 4 == 0) {
            const unsigned __word = *(const unsigned *)__at;
            __builtin_memcpy((void *)&__to.x[__i], &__word, 4);
        }
    }
    __syncwarp();
}
template <class _Use, int _Rows, int _Columns, int _Depth, class _Tp, class _Layout>
__PLINTH_DEVICE void load_matrix_sync(fragment<_Use, _Rows, _Columns, _Depth, _Tp, _Layout> &__to,
                                      const typename __plinth::__element<_Tp>::_Stored *__from,
                                      unsigned __stride) {
    static_assert(!__is_same(_Layout, void), "an accumulator is loaded with a layout");
    load_matrix_sync(__to, __from, __stride,
                     __is_same(_Layout, row_major) ? mem_row_major : mem_col_major);
}

template <int _Rows, int _Columns, int _Depth, class _Tp>
__PLINTH_DEVICE void
store_matrix_sync(_Tp *__to, const fragment<accumulator, _Rows, _Columns, _Depth, _Tp> &__from,
                  unsigned __stride, layout_t __layout) {
    typedef __plinth::__share<accumulator, _Rows, _Columns, _Depth, 2> _Share;
    const bool __by_rows = __layout == mem_row_major;
    // CUDA requires each line to be aligned, so neighbours in one are written together.
    struct __align__(sizeof(_Tp) < 8 ? 2 * sizeof(_Tp) : sizeof(_Tp)) _Two {
        _Tp __first, __second;
    };
    __syncwarp();
#pragma unroll
    for (int __i = 0; __i < __from.num_elements; __i++) {
        _Tp *__at = __to + __plinth::__element_offset<_Share>(__i, __stride, __by_rows);
        if (__by_rows == _Share::__by_columns)
            *__at = __from.x[__i];
        else if (__i % 2 == 0)
            *(_Two *)__at = _Two{__from.x[__i], __from.x[__i + 1]};
    }
    __syncwarp();
}

template <int _Rows, int _Columns, int _Depth, class _Result, class _Factor, class _Term,
          class _LayoutA, class _LayoutB>
__PLINTH_DEVICE void
mma_sync(fragment<accumulator, _Rows, _Columns, _Depth, _Result> &__d,
         const fragment<matrix_a, _Rows, _Columns, _Depth, _Factor, _LayoutA> &__a,
         const fragment<matrix_b, _Rows, _Columns, _Depth, _Factor, _LayoutB> &__b,
         const fragment<accumulator, _Rows, _Columns, _Depth, _Term> &__c,
         bool __saturates = false) {
    typedef typename __plinth::__summed<_Result, _Term>::_Stored _Sum;
    _Sum __sums[_Rows * _Columns / 32];
#pragma unroll
    for (int __i = 0; __i < __d.num_elements; __i++)
        __sums[__i] = __saturates && __is_same(_Sum, int) ? _Sum() : _Sum(__c.x[__i]);
    if (_Rows < _Columns)
        __plinth::__add_products<_Columns>(__sums, __b.x, __a.x);
    else
        __plinth::__add_products<_Rows>(__sums, __a.x, __b.x);
#pragma unroll
    for (int __i = 0; __i < __d.num_elements; __i++)
        __d.x[__i] = __saturates ? _Result(__plinth::__saturated(__d.x, __sums[__i], __c.x[__i]))
                                 : _Result(__sums[__i]);
}
} // namespace wmma
} // namespace nvcuda
#endif
