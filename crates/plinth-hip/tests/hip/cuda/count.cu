// A kernel that those of nested.cu launch.

__global__ void count(int *sum) { atomicAdd(sum, 1); }
