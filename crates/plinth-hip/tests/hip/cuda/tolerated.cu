// What nvcc accepts, at most with a warning, and clang would refuse.
// clang-format off

#include "expect.h"
#include "tolerated.cuh"

#include <iostream>
#include <string>

__global__ void count(int *sum) { atomicAdd(sum, 1); }

void launches() {
    int *sum = managed<int>();
    const unsigned two = 2;
    count << <1, 3 >> > (sum);
    count<<<{two, 1 << 1}, {4 >> 1, 3, 1}>>>(sum);
    count << < 2,
               {1'0} >> >(sum);
    LAUNCH(count, 100)(sum);
    FINISH();
    CHECK(*sum == 3 + 24 + 20 + 100);
    CHECK(std::string("k << <1, {1} >> >").size() == 17 && __LINE__ == 22);
}

template <class T> struct Number {
    __host__ __device__ Number(T value);
    __device__ T twice() const;
    T thrice() const;
    __host__ __device__ T &operator*();
    T value;
};
template <class T> Number<T>::Number(T value) : value(value) {}
template <class T> T Number<T>::twice() const { return 2 * value; }
template <class T> __device__ T Number<T>::thrice() const { return 3 * value; }
template <class T> __device__ T &Number<T>::operator*() { return value; }

int square(int x);
__host__ __device__ int square(int x) { return x * x; }

struct Cell {
    Cell() {}
    int value;
};

__device__ [[nodiscard]] int one() { return 1; }
__shared__ alignas(16) int aligned[2];

__global__ void declarations(int n) {
    Number<int> number(n);
    CHECK(number.twice() + number.thrice() + *number + square(n) == 27);
    __device__ __shared__ int both[2];
    extern __shared__ int sized[2];
    __shared__ Cell cells[2];
    const int i = threadIdx.x;
    both[i] = i, sized[i] = 10 * i, cells[i].value = 100 * i, aligned[i] = one();
    __syncthreads();
    CHECK(both[1] + sized[1] + cells[1].value + aligned[0] == 112);
    int sum = 0;
#pragma unroll
    if (n)
        sum++;
#pragma unroll
#pragma unroll 2
    for (int k = 0; k < n; k++)
        sum++;
    CHECK(sum == 4);
}

#define READ_WIDTH(to) asm("mov.u32 %0, %ntid.x;" : "=r"(to))
__global__ void registers() {
    unsigned lane, thread, width;
    asm("mov.u32 %0, %laneid; mov.u32 %1, %%tid.x;" : "=r"(lane), "=r"(thread));
    READ_WIDTH(width);
    asm("min.u32 %0, %1, %2;" : "=r"(width) : "r"(width) "r"(32));
    CHECK(lane == thread % width && width == 2);
}

// HIP has these names, and CUDA does not.
class texture {};
__device__ float powi(float x, int n) { return n ? x * powi(x, n - 1) : 1; }

// No kernel uses it, so it may call what only the host has.
void print(int n) { std::cout << n << '\n'; }
__host__ __device__ void say(int n) { print(n); }
int finish() { fflush(stdout); }
int later();
__host__ int later() { return 7; }

int main(int arguments, char **) {
    launches();
    declarations<<<1, 2>>>(3);
    registers<<<1, 2>>>();
    FINISH();
    int counts[arguments + 99] = {0};
    CHECK(counts[99] == 0);
    say(later());
    finish();
}
