// What every OpenCL C source starts with. Clang declares the standard built-in functions itself.

#pragma clang system_header

#include "opencl-c-base.h"

// See clang/main.cpp for when these are needed.
#if defined cl_intel_subgroups && defined __PLINTH_DECLARE_INTEL

#define __OVERLOAD __attribute__((overloadable, convergent))

#define __SHUFFLES(T)                                                                              \
    T __OVERLOAD intel_sub_group_shuffle(T, uint);                                                 \
    T __OVERLOAD intel_sub_group_shuffle_xor(T, uint);                                             \
    T __OVERLOAD intel_sub_group_shuffle_up(T, T, uint);                                           \
    T __OVERLOAD intel_sub_group_shuffle_down(T, T, uint);

#define __BROADCAST(T) T __OVERLOAD intel_sub_group_broadcast(T, uint);

#define __EACH_WIDTH(F, T) F(T) F(T##2) F(T##3) F(T##4) F(T##8) F(T##16)

#define __COLLECTIVE(T, name)                                                                      \
    T __OVERLOAD intel_sub_group_reduce_##name(T);                                                 \
    T __OVERLOAD intel_sub_group_scan_exclusive_##name(T);                                         \
    T __OVERLOAD intel_sub_group_scan_inclusive_##name(T);

#define __NARROW(T)                                                                                \
    __EACH_WIDTH(__SHUFFLES, T)                                                                    \
    __EACH_WIDTH(__BROADCAST, T)                                                                   \
    __COLLECTIVE(T, add) __COLLECTIVE(T, min) __COLLECTIVE(T, max)

#define __BLOCK_IN(space, T, suffix, N)                                                            \
    T##N __OVERLOAD intel_sub_group_block_read##suffix##N(const space T *);                        \
    void __OVERLOAD intel_sub_group_block_write##suffix##N(space T *, T##N);

#define __BLOCK_OF(reading, writing, T, suffix, N)                                                 \
    T##N __OVERLOAD intel_sub_group_block_read##suffix##N(reading image2d_t, int2);                \
    void __OVERLOAD intel_sub_group_block_write##suffix##N(writing image2d_t, int2, T##N);

#ifdef cl_intel_subgroup_local_block_io
#define __LOCAL_BLOCK(T, suffix, N) __BLOCK_IN(local, T, suffix, N)
#else
#define __LOCAL_BLOCK(T, suffix, N)
#endif

#ifdef __opencl_c_read_write_images
#define __READ_WRITE_BLOCK(T, suffix, N) __BLOCK_OF(read_write, read_write, T, suffix, N)
#else
#define __READ_WRITE_BLOCK(T, suffix, N)
#endif

#define __BLOCK(T, suffix, N)                                                                      \
    __BLOCK_IN(global, T, suffix, N)                                                               \
    __LOCAL_BLOCK(T, suffix, N)                                                                    \
    __BLOCK_OF(read_only, write_only, T, suffix, N)                                                \
    __READ_WRITE_BLOCK(T, suffix, N)

#define __BLOCKS(T, suffix)                                                                        \
    __BLOCK(T, suffix, ) __BLOCK(T, suffix, 2) __BLOCK(T, suffix, 4) __BLOCK(T, suffix, 8)

// clang-format off
__EACH_WIDTH(__SHUFFLES, int)
__EACH_WIDTH(__SHUFFLES, uint)
__EACH_WIDTH(__SHUFFLES, float)
__EACH_WIDTH(__SHUFFLES, long)
__EACH_WIDTH(__SHUFFLES, ulong)
__BLOCKS(uint, )
__BLOCKS(uint, _ui)

#ifdef cl_khr_fp64
__SHUFFLES(double)
#endif

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif

#ifdef cl_intel_subgroups_char
__NARROW(char)
__NARROW(uchar)
__BLOCKS(uchar, _uc)
__BLOCK(uchar, _uc, 16)
#endif

#ifdef cl_intel_subgroups_short
__NARROW(short)
__NARROW(ushort)
__BLOCKS(ushort, _us)
__BLOCK(ushort, _us, 16)
#endif

#ifdef cl_intel_subgroups_long
__BLOCKS(ulong, _ul)
#endif
// clang-format on

#undef __OVERLOAD
#undef __SHUFFLES
#undef __BROADCAST
#undef __EACH_WIDTH
#undef __COLLECTIVE
#undef __NARROW
#undef __BLOCK_IN
#undef __BLOCK_OF
#undef __LOCAL_BLOCK
#undef __READ_WRITE_BLOCK
#undef __BLOCK
#undef __BLOCKS

#endif
