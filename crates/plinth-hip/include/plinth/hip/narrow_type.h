// A 16-bit floating-point type and its pair. It is included once for each such type, with:
//
//   _Narrow, _Pair, _NarrowBits, _PairBits   the names of the types
//   __PLINTH_NAME(a, b)                      a name with the type's stem between `a` and `b`
//   __PLINTH_PAIR_NAME(a)                    `a`, the stem, 2, the stem, 2
//   __PLINTH_WIDEN(bits), __PLINTH_NARROW(x) conversions to and from float
//   __PLINTH_TYPE                            PTX's name for the type
//   __PLINTH_ODD_FMA(a, b, c)                a * b + c, as a float that may be rounded again

struct _NarrowBits {
    unsigned short x;
};
struct __align__(4) _PairBits {
    unsigned short x, y;
};

struct _Narrow {
    typedef void __is_narrow;
    _Narrow() = default;
    __host__ __device__ constexpr _Narrow(_NarrowBits __bits) : __x(__bits.x) {}
    template <class _Tp,
              class = typename __plinth::__when<__plinth::__is_number<_Tp>::__value>::__type>
    __PLINTH_BOTH _Narrow(_Tp __value) : __x(__PLINTH_NARROW(__plinth::__to_odd(__value))) {}
    template <class _Other, typename _Other::__is_narrow * = nullptr>
    __PLINTH_BOTH explicit _Narrow(const _Other &__other) : _Narrow(float(__other)) {}
    template <class _Tp, class = typename __plinth::__both_are<_Narrow, _Tp>::__type>
    __PLINTH_BOTH void operator=(const _Tp &__other) volatile {
        __x = __other.__x;
    }
    __PLINTH_BOTH operator float() const { return __PLINTH_WIDEN(__x); }
    __PLINTH_BOTH operator float() const volatile { return __PLINTH_WIDEN(__x); }
    __PLINTH_BOTH operator _NarrowBits() const { return {__x}; }
    __PLINTH_BOTH operator _NarrowBits() const volatile { return {__x}; }
    unsigned short __x;
};

struct __align__(4) _Pair {
    _Pair() = default;
    __host__ __device__ constexpr _Pair(_Narrow __x, _Narrow __y) : x(__x), y(__y) {}
    __host__ __device__ constexpr _Pair(_PairBits __bits)
        : x(_NarrowBits{__bits.x}), y(_NarrowBits{__bits.y}) {}
    __PLINTH_BOTH operator _PairBits() const { return {x.__x, y.__x}; }
    _Narrow x, y;
};

// A function of numbers, or of pairs, that a GPU may have an instruction for.
#define __PLINTH_ONE(op)                                                                           \
    __PLINTH_LAZY __PLINTH_STANDS_FOR("ptx." op "." __PLINTH_TYPE) __PLINTH_BOTH
#define __PLINTH_TWO(op)                                                                           \
    __PLINTH_LAZY __PLINTH_STANDS_FOR("ptx." op "." __PLINTH_TYPE "x2") __PLINTH_BOTH

// A function of floats `__a`, `__b` and `__c`, as one of numbers and one of pairs. `op` is PTX's.
#define __PLINTH_UNARY(op, name, pair_name, value)                                                 \
    __PLINTH_ONE(op) _Narrow name(_Narrow __first) {                                               \
        const float __a = __first;                                                                 \
        return value;                                                                              \
    }                                                                                              \
    __PLINTH_TWO(op) _Pair pair_name(_Pair __a) { return {name(__a.x), name(__a.y)}; }
#define __PLINTH_BINARY(op, name, pair_name, value)                                                \
    __PLINTH_ONE(op) _Narrow name(_Narrow __first, _Narrow __second) {                             \
        const float __a = __first, __b = __second;                                                 \
        return value;                                                                              \
    }                                                                                              \
    __PLINTH_TWO(op) _Pair pair_name(_Pair __a, _Pair __b) {                                       \
        return {name(__a.x, __b.x), name(__a.y, __b.y)};                                           \
    }
#define __PLINTH_FUSED(op, suffix, value)                                                          \
    __PLINTH_ONE(op) _Narrow __hfma##suffix(_Narrow __a, _Narrow __b, _Narrow __c) {               \
        const float __result = __PLINTH_ODD_FMA(float(__a), float(__b), float(__c));               \
        return value;                                                                              \
    }                                                                                              \
    __PLINTH_TWO(op) _Pair __hfma2##suffix(_Pair __a, _Pair __b, _Pair __c) {                      \
        return {__hfma##suffix(__a.x, __b.x, __c.x), __hfma##suffix(__a.y, __b.y, __c.y)};         \
    }

// The binary operators take exactly two of the type. With any other number, it converts to float.
#define __PLINTH_OPERATOR(op, name, instruction)                                                   \
    __PLINTH_BINARY(instruction, name, name##2, __a op __b)                                        \
    __PLINTH_BINARY(instruction ".rn", name##_rn, name##2_rn, __a op __b)                          \
    __PLINTH_BINARY(instruction ".sat", name##_sat, name##2_sat, __plinth::__saturate(__a op __b)) \
    template <class _Ap, class _Bp,                                                                \
              class = typename __plinth::__both_are<_Narrow, _Ap, _Bp>::__type>                    \
    __PLINTH_BOTH _Narrow operator op(const _Ap &__a, const _Bp &__b) {                            \
        return name(_Narrow(_NarrowBits{__a.__x}), _Narrow(_NarrowBits{__b.__x}));                 \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH _Narrow &operator op##=(_Narrow & __a, const _Narrow & __b) {      \
        return __a = name(__a, __b);                                                               \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH _Pair operator op(const _Pair &__a, const _Pair &__b) {            \
        return name##2(__a, __b);                                                                  \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH _Pair &operator op##=(_Pair & __a, const _Pair & __b) {            \
        return __a = name##2(__a, __b);                                                            \
    }

#define __PLINTH_TEST(name, both_name, value)                                                      \
    __PLINTH_LAZY __PLINTH_BOTH bool name(_Narrow __first, _Narrow __second) {                     \
        const float __a = __first, __b = __second;                                                 \
        return value;                                                                              \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH _Pair name##2(_Pair __a, _Pair __b) {                              \
        return {name(__a.x, __b.x), name(__a.y, __b.y)};                                           \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH unsigned name##2_mask(_Pair __a, _Pair __b) {                      \
        return name(__a.x, __b.x) * 0xffffu | name(__a.y, __b.y) * 0xffff0000u;                    \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH bool both_name(_Pair __a, _Pair __b) {                             \
        return name(__a.x, __b.x) && name(__a.y, __b.y);                                           \
    }
// The `u` forms are also true when a NaN is involved.
#define __PLINTH_COMPARISON(op, name, of_pairs)                                                    \
    __PLINTH_TEST(__h##name, __hb##name##2, (__a op __b) && __a == __a && __b == __b)              \
    __PLINTH_TEST(__h##name##u, __hb##name##u2, (__a op __b) || __a != __a || __b != __b)          \
    __PLINTH_LAZY __PLINTH_BOTH bool operator op(const _Pair &__a, const _Pair &__b) {             \
        return of_pairs(__a, __b);                                                                 \
    }
#define __PLINTH_FUNCTION(name) __PLINTH_UNARY(#name, h##name, h2##name, name##f(__a))

// clang-format off
__PLINTH_OPERATOR(+, __hadd, "add") __PLINTH_OPERATOR(-, __hsub, "sub")
__PLINTH_OPERATOR(*, __hmul, "mul") __PLINTH_OPERATOR(/, __hdiv, "div")

__PLINTH_COMPARISON(==, eq, __hbeq2)
#ifdef __PLINTH_CUDA__
__PLINTH_COMPARISON(!=, ne, __hbneu2)
#else
__PLINTH_COMPARISON(!=, ne, !__hbeq2)
#endif
__PLINTH_COMPARISON(<, lt, __hblt2) __PLINTH_COMPARISON(<=, le, __hble2)
__PLINTH_COMPARISON(>, gt, __hbgt2) __PLINTH_COMPARISON(>=, ge, __hbge2)

__PLINTH_FUSED("fma.rn", , __result)
__PLINTH_FUSED("fma.rn.sat", _sat, __plinth::__saturate(__result))
__PLINTH_FUSED("fma.rn.relu", _relu, __result <= 0 ? 0 : __result)

// -0 is less than +0.
__PLINTH_BINARY("max", __hmax, __hmax2, __a == __b ? _NarrowBits{uint16_t(__first.__x & __second.__x)}
                                            : _NarrowBits(_Narrow(fmaxf(__a, __b))))
__PLINTH_BINARY("min", __hmin, __hmin2, __a == __b ? _NarrowBits{uint16_t(__first.__x | __second.__x)}
                                            : _NarrowBits(_Narrow(fminf(__a, __b))))
__PLINTH_BINARY("max.NaN", __hmax_nan, __hmax2_nan,
                __a != __a || __b != __b ? _Narrow(__a + __b) : __hmax(__first, __second))
__PLINTH_BINARY("min.NaN", __hmin_nan, __hmin2_nan,
                __a != __a || __b != __b ? _Narrow(__a + __b) : __hmin(__first, __second))

__PLINTH_UNARY("neg", __hneg, __hneg2, -__a) __PLINTH_UNARY("abs", __habs, __habs2, fabsf(__a))
__PLINTH_UNARY("rcp", hrcp, h2rcp, 1 / __a) __PLINTH_UNARY("rsqrt", hrsqrt, h2rsqrt, 1 / sqrtf(__a))
__PLINTH_FUNCTION(ceil) __PLINTH_FUNCTION(cos) __PLINTH_FUNCTION(exp) __PLINTH_FUNCTION(exp10)
__PLINTH_FUNCTION(exp2) __PLINTH_FUNCTION(floor) __PLINTH_FUNCTION(log) __PLINTH_FUNCTION(log10)
__PLINTH_FUNCTION(log2) __PLINTH_FUNCTION(rint) __PLINTH_FUNCTION(sin) __PLINTH_FUNCTION(sqrt)
__PLINTH_FUNCTION(tanh) __PLINTH_FUNCTION(trunc)
// clang-format on

#define __PLINTH_SIGNS_AND_STEPS(T, negate, one)                                                   \
    __PLINTH_LAZY __PLINTH_BOTH T operator+(const T &__a) { return __a; }                          \
    __PLINTH_LAZY __PLINTH_BOTH T operator-(const T &__a) { return negate(__a); }                  \
    __PLINTH_LAZY __PLINTH_BOTH T &operator++(T &__a) { return __a += one; }                       \
    __PLINTH_LAZY __PLINTH_BOTH T &operator--(T &__a) { return __a -= one; }                       \
    __PLINTH_LAZY __PLINTH_BOTH T operator++(T &__a, int) {                                        \
        return __plinth::__exchange(__a, __a + one);                                               \
    }                                                                                              \
    __PLINTH_LAZY __PLINTH_BOTH T operator--(T &__a, int) {                                        \
        return __plinth::__exchange(__a, __a - one);                                               \
    }
                                                    __PLINTH_SIGNS_AND_STEPS(_Narrow, __hneg,
                                                                             _Narrow(1.0f))
                                                        __PLINTH_SIGNS_AND_STEPS(_Pair, __hneg2,
                                                                                 _Pair(1.0f, 1.0f))

                                                            __PLINTH_LAZY __PLINTH_BOTH _Pair
    __h2div(_Pair __a, _Pair __b) {
    return __a / __b;
}
// The pairs are complex numbers.
__PLINTH_LAZY __PLINTH_BOTH _Pair __hcmadd(_Pair __a, _Pair __b, _Pair __c) {
    return {__hfma(-__a.y, __b.y, __hfma(__a.x, __b.x, __c.x)),
            __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))};
}
__PLINTH_BOTH bool __hisnan(_Narrow __a) { return float(__a) != float(__a); }
__PLINTH_BOTH _Pair __hisnan2(_Pair __a) { return {__hisnan(__a.x), __hisnan(__a.y)}; }
__PLINTH_BOTH int __hisinf(_Narrow __a) {
    return (float(__a) == __builtin_inff()) - (float(__a) == -__builtin_inff());
}

__PLINTH_BOTH _Narrow __PLINTH_NAME(__float2, )(float __x) { return __x; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__double2, )(double __x) { return __x; }
__PLINTH_BOTH float __PLINTH_NAME(__, 2float)(_Narrow __x) { return __x; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__float2, _rn)(float __x) { return __x; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__float2, _rz)(float __x) {
    _Narrow __nearest = __x;
    __nearest.__x -= fabsf(__nearest) > fabsf(__x);
    return __nearest;
}
__PLINTH_BOTH _Narrow __PLINTH_NAME(__float2, _ru)(float __x) {
    _Narrow __inner = __PLINTH_NAME(__float2, _rz)(__x);
    __inner.__x += float(__inner) < __x;
    return __inner;
}
__PLINTH_BOTH _Narrow __PLINTH_NAME(__float2, _rd)(float __x) {
    _Narrow __inner = __PLINTH_NAME(__float2, _rz)(__x);
    __inner.__x += float(__inner) > __x;
    return __inner;
}

namespace __plinth {
__PLINTH_STANDS_FOR("ptx.cvt.rn." __PLINTH_TYPE "x2.f32")
__PLINTH_BOTH _Pair __PLINTH_NAME(__pair_of_, )(float __high, float __low) {
    return {__low, __high};
}
} // namespace __plinth

// clang-format off
__PLINTH_BOTH _Pair __PLINTH_NAME(make_, 2)(_Narrow __x, _Narrow __y) { return {__x, __y}; }
__PLINTH_BOTH _Pair __PLINTH_PAIR_NAME(__)(_Narrow __x) { return {__x, __x}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__halves2, 2)(_Narrow __x, _Narrow __y) { return {__x, __y}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__float2, 2_rn)(float __x) { return {__x, __x}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__floats2, 2_rn)(float __x, float __y) {
    return __plinth::__PLINTH_NAME(__pair_of_, )(__y, __x);
}
__PLINTH_BOTH _Pair __PLINTH_NAME(__float22, 2_rn)(float2 __v) {
    return __plinth::__PLINTH_NAME(__pair_of_, )(__v.y, __v.x);
}
__PLINTH_BOTH float2 __PLINTH_NAME(__, 22float2)(_Pair __v) { return make_float2(__v.x, __v.y); }
__PLINTH_BOTH float __low2float(_Pair __v) { return __v.x; }
__PLINTH_BOTH float __high2float(_Pair __v) { return __v.y; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__low2, )(_Pair __v) { return __v.x; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__high2, )(_Pair __v) { return __v.y; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__low2, 2)(_Pair __v) { return {__v.x, __v.x}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__high2, 2)(_Pair __v) { return {__v.y, __v.y}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__lows2, 2)(_Pair __a, _Pair __b) { return {__a.x, __b.x}; }
__PLINTH_BOTH _Pair __PLINTH_NAME(__highs2, 2)(_Pair __a, _Pair __b) { return {__a.y, __b.y}; }
__PLINTH_BOTH _Pair __lowhigh2highlow(_Pair __v) { return {__v.y, __v.x}; }
__PLINTH_BOTH short __PLINTH_NAME(__, _as_short)(_Narrow __x) { return __x.__x; }
__PLINTH_BOTH unsigned short __PLINTH_NAME(__, _as_ushort)(_Narrow __x) { return __x.__x; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__ushort_as_, )(uint16_t __x) { return _NarrowBits{__x}; }
__PLINTH_BOTH _Narrow __PLINTH_NAME(__short_as_, )(short __x) { return _NarrowBits{uint16_t(__x)}; }
// clang-format on

#define __PLINTH_FROM_INTEGER(I, prefix, mode)                                                     \
    __PLINTH_LAZY __PLINTH_BOTH _Narrow __PLINTH_NAME(prefix, mode)(I __x) {                       \
        return __PLINTH_NAME(__float2, mode)(__plinth::__to_odd(__x));                             \
    }
#ifdef __PLINTH_CC
// In two steps, so that the name is made before it is joined to a rounding mode.
#define __PLINTH_NARROW_TO(I, name) __PLINTH_TO_INTEGER(I, name, _Narrow, float)
#else
#define __PLINTH_NARROW_TO(I, name)
#endif
#define __PLINTH_INTEGER(I, name)                                                                  \
    __PLINTH_NARROW_TO(I, __PLINTH_NAME(__, 2##name))                                              \
    __PLINTH_FROM_INTEGER(I, __##name##2, _rn)                                                     \
    __PLINTH_FROM_INTEGER(I, __##name##2, _rz)                                                     \
    __PLINTH_FROM_INTEGER(I, __##name##2, _ru)                                                     \
    __PLINTH_FROM_INTEGER(I, __##name##2, _rd)
__PLINTH_INTEGER(short, short)
__PLINTH_INTEGER(unsigned short, ushort)
__PLINTH_INTEGER(int, int)
__PLINTH_INTEGER(unsigned, uint)
__PLINTH_INTEGER(long long, ll)
__PLINTH_INTEGER(unsigned long long, ull)
__PLINTH_NARROW_TO(signed char, __PLINTH_NAME(__, 2char))
__PLINTH_NARROW_TO(unsigned char, __PLINTH_NAME(__, 2uchar))

#ifdef __PLINTH_CC
__PLINTH_LAZY __PLINTH_STANDS_FOR("ptx.atom.add.noftz." __PLINTH_TYPE) __PLINTH_DEVICE _Narrow
    atomicAdd(_Narrow *__address, _Narrow __value) {
    unsigned short *__bits = (unsigned short *)__address;
    for (unsigned short __seen = *__bits;;) {
        const unsigned short __before = __seen;
        const _Narrow __old = __plinth::__bit_cast<_Narrow>(__before);
        __seen = atomicCAS(__bits, __before, __plinth::__bit_cast<unsigned short>(__old + __value));
        if (__seen == __before)
            return __old;
    }
}
__PLINTH_LAZY __PLINTH_STANDS_FOR("ptx.atom.add.noftz." __PLINTH_TYPE "x2") __PLINTH_DEVICE _Pair
    atomicAdd(_Pair *__address, _Pair __value) {
    return __plinth::__update<__HIP_MEMORY_SCOPE_AGENT>(
        __address, [=](_Pair __old) { return __old + __value; });
}
__PLINTH_LAZY __PLINTH_DEVICE _Narrow unsafeAtomicAdd(_Narrow *__address, _Narrow __value) {
    return atomicAdd(__address, __value);
}
__PLINTH_LAZY __PLINTH_DEVICE _Pair unsafeAtomicAdd(_Pair *__address, _Pair __value) {
    return atomicAdd(__address, __value);
}
#endif

#undef _Narrow
#undef _Pair
#undef _NarrowBits
#undef _PairBits
#undef __PLINTH_NAME
#undef __PLINTH_PAIR_NAME
#undef __PLINTH_WIDEN
#undef __PLINTH_NARROW
#undef __PLINTH_ODD_FMA
#undef __PLINTH_TYPE
#undef __PLINTH_ONE
#undef __PLINTH_TWO
#undef __PLINTH_UNARY
#undef __PLINTH_BINARY
#undef __PLINTH_FUSED
#undef __PLINTH_OPERATOR
#undef __PLINTH_TEST
#undef __PLINTH_COMPARISON
#undef __PLINTH_FUNCTION
#undef __PLINTH_SIGNS_AND_STEPS
#undef __PLINTH_FROM_INTEGER
#undef __PLINTH_NARROW_TO
#undef __PLINTH_INTEGER
