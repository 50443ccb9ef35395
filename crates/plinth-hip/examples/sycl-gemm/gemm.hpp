#pragma once

#include <initializer_list>
#include <stdint.h>

// c = a b, for row-major n x n matrices in device memory. `handles` are those that
// hipGetBackendNativeHandles gives. It returns when the product is complete.
void gemm(const uintptr_t *handles, bool with_buffers, bool on_immediate_list, int n, float *a,
          float *b, float *c);
