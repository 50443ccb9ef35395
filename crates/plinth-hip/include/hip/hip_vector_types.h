// char1 to double4. HIP gives them constructors and component-wise operators; in CUDA they are
// bare structures, to which programs add operators of their own.
#pragma once

#include <hip/hip_common.h>

#ifdef __cplusplus
#include <plinth/hip/traits.h>

namespace __plinth {
// A scalar counts as a vector of one.
template <class T> struct vector_of {
    typedef T scalar;
    static constexpr int size = 1;
    static constexpr bool is_vector = false;
};
template <class T, int N> struct vector_type;
} // namespace __plinth

template <class T, unsigned N> using HIP_vector_type = typename __plinth::vector_type<T, N>::type;

#define __PLINTH_VECTOR_TRAITS(V, T, N)                                                            \
    namespace __plinth {                                                                           \
    template <> struct vector_of<V> {                                                              \
        typedef T scalar;                                                                          \
        static constexpr int size = N;                                                             \
        static constexpr bool is_vector = true;                                                    \
    };                                                                                             \
    template <> struct vector_type<T, N> {                                                         \
        typedef V type;                                                                            \
    };                                                                                             \
    }
#define __PLINTH_CONSTEXPR constexpr
#else
#define __PLINTH_VECTOR_TRAITS(V, T, N)
#define __PLINTH_CONSTEXPR static
#endif

#if defined(__cplusplus) && !defined(__PLINTH_CUDA__)
#define __PLINTH_CTOR __host__ __device__ constexpr
#define __PLINTH_MEMBERS1(V, T)                                                                    \
    V() = default;                                                                                 \
    template <class A, class = decltype((T)A())> __PLINTH_CTOR V(A a) : x(a) {}
#define __PLINTH_MEMBERS2(V, T)                                                                    \
    V() = default;                                                                                 \
    template <class A, class = decltype((T)A())> __PLINTH_CTOR explicit V(A a) : V(a, a) {}        \
    template <class A, class B> __PLINTH_CTOR V(A a, B b) : x(a), y(b) {}
#define __PLINTH_MEMBERS3(V, T)                                                                    \
    V() = default;                                                                                 \
    template <class A, class = decltype((T)A())> __PLINTH_CTOR explicit V(A a) : V(a, a, a) {}     \
    template <class A, class B, class C> __PLINTH_CTOR V(A a, B b, C c) : x(a), y(b), z(c) {}
#define __PLINTH_MEMBERS4(V, T)                                                                    \
    V() = default;                                                                                 \
    template <class A, class = decltype((T)A())> __PLINTH_CTOR explicit V(A a) : V(a, a, a, a) {}  \
    template <class A, class B, class C, class D>                                                  \
    __PLINTH_CTOR V(A a, B b, C c, D d) : x(a), y(b), z(c), w(d) {}
#else
#define __PLINTH_MEMBERS1(V, T)
#define __PLINTH_MEMBERS2(V, T)
#define __PLINTH_MEMBERS3(V, T)
#define __PLINTH_MEMBERS4(V, T)
#endif

#define __PLINTH_LIST(...) __VA_ARGS__
#define __PLINTH_VECTOR(V, T, N, alignment, fields, parameters)                                    \
    typedef struct __align__((alignment) < 16 ? (alignment) : 16) V {                              \
        T __PLINTH_LIST fields;                                                                    \
        __PLINTH_MEMBERS##N(V, T)                                                                  \
    } V;                                                                                           \
    __PLINTH_VECTOR_TRAITS(V, T, N)                                                                \
    __host__ __device__ __PLINTH_CONSTEXPR inline V make_##V parameters {                          \
        return __PLINTH_BRACED(V){__PLINTH_LIST fields};                                           \
    }
#ifdef __cplusplus
#define __PLINTH_BRACED(V) V
#else
#define __PLINTH_BRACED(V) (V)
#endif
#define __PLINTH_VECTORS(name, T)                                                                  \
    __PLINTH_VECTOR(name##1, T, 1, sizeof(T), (x), (T x))                                          \
    __PLINTH_VECTOR(name##2, T, 2, 2 * sizeof(T), (x, y), (T x, T y))                              \
    __PLINTH_VECTOR(name##3, T, 3, sizeof(T), (x, y, z), (T x, T y, T z))                          \
    __PLINTH_VECTOR(name##4, T, 4, 4 * sizeof(T), (x, y, z, w), (T x, T y, T z, T w))

#ifdef __PLINTH_CUDA__
__PLINTH_VECTORS(char, signed char)
#else
__PLINTH_VECTORS(char, char)
#endif
__PLINTH_VECTORS(uchar, unsigned char)
__PLINTH_VECTORS(short, short)
__PLINTH_VECTORS(ushort, unsigned short)
__PLINTH_VECTORS(int, int)
__PLINTH_VECTORS(uint, unsigned)
__PLINTH_VECTORS(long, long)
__PLINTH_VECTORS(ulong, unsigned long)
__PLINTH_VECTORS(longlong, long long)
__PLINTH_VECTORS(ulonglong, unsigned long long)
__PLINTH_VECTORS(float, float)
__PLINTH_VECTORS(double, double)

#if defined(__cplusplus) && !defined(__PLINTH_CUDA__)
namespace __plinth {
// Component `i` of a vector; a scalar stands for all components.
template <class V> __PLINTH_BOTH typename vector_of<V>::scalar component(const V &v, int i) {
    return reinterpret_cast<const typename vector_of<V>::scalar *>(&v)[vector_of<V>::is_vector * i];
}

// The vector type of an operation on A and B: two equal vectors, or a vector and a number.
template <class A, class B, class = void> struct operands {};
template <class V> struct operands<V, V, typename when<vector_of<V>::is_vector>::type> {
    typedef V type;
};
template <class V, class S>
struct operands<V, S, typename when<vector_of<V>::is_vector && is_number<S>::value>::type> {
    typedef V type;
};
template <class S, class V>
struct operands<S, V, typename when<is_number<S>::value && vector_of<V>::is_vector>::type> {
    typedef V type;
};
} // namespace __plinth

// These are templates, so a program's own operators win over them.
#define __PLINTH_OPERATOR(op)                                                                      \
    template <class A, class B, class V = typename __plinth::operands<A, B>::type>                 \
    __PLINTH_BOTH V operator op(const A &a, const B &b) {                                          \
        typedef typename __plinth::vector_of<V>::scalar T;                                         \
        V result;                                                                                  \
        for (int i = 0; i < __plinth::vector_of<V>::size; i++)                                     \
            reinterpret_cast<T *>(&result)[i] =                                                    \
                T(__plinth::component(a, i)) op T(__plinth::component(b, i));                      \
        return result;                                                                             \
    }                                                                                              \
    template <class A, class B, class = typename __plinth::operands<A, A>::type,                   \
              class = typename __plinth::operands<A, B>::type>                                     \
    __PLINTH_BOTH A &operator op##=(A & a, const B & b) {                                          \
        return a = a op b;                                                                         \
    }
__PLINTH_OPERATOR(+)
__PLINTH_OPERATOR(-)
__PLINTH_OPERATOR(*)
__PLINTH_OPERATOR(/)
__PLINTH_OPERATOR(%)
__PLINTH_OPERATOR(&)
__PLINTH_OPERATOR(|)
__PLINTH_OPERATOR(^)
__PLINTH_OPERATOR(<<)
__PLINTH_OPERATOR(>>)
#undef __PLINTH_OPERATOR

template <class A, class B, class V = typename __plinth::operands<A, B>::type>
__PLINTH_BOTH bool operator==(const A &a, const B &b) {
    for (int i = 0; i < __plinth::vector_of<V>::size; i++)
        if (__plinth::component(a, i) != __plinth::component(b, i))
            return false;
    return true;
}
template <class A, class B, class = typename __plinth::operands<A, B>::type>
__PLINTH_BOTH bool operator!=(const A &a, const B &b) {
    return !(a == b);
}

#define __PLINTH_UNARY                                                                             \
    template <class V, class = typename __plinth::operands<V, V>::type> __PLINTH_BOTH
__PLINTH_UNARY V operator-(const V &v) { return v * -1; }
__PLINTH_UNARY V operator~(const V &v) { return v ^ -1; }
__PLINTH_UNARY V &operator++(V &v) { return v += 1; }
__PLINTH_UNARY V &operator--(V &v) { return v -= 1; }
__PLINTH_UNARY V operator++(V &v, int) {
    const V old = v;
    ++v;
    return old;
}
__PLINTH_UNARY V operator--(V &v, int) {
    const V old = v;
    --v;
    return old;
}
#undef __PLINTH_UNARY
#endif
