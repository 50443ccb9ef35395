// Each MPI rank fills a block on its only device, and reads the next rank's through an IPC handle.
#include <hip/hip_runtime.h>
#include <mpi.h>

#include <cassert>

constexpr int N = 256;

__global__ void fill(int *own, int rank) { own[threadIdx.x] = rank; }

__global__ void add_up(int *sum, const int *next) { atomicAdd(sum, next[threadIdx.x]); }

int main(int count, char **arguments) {
    int rank, ranks, devices, *own, *next, *sum;
    char address[16];
    hipIpcMemHandle_t handle;
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    assert(!hipGetDeviceCount(&devices) && devices == 1);
    assert(!hipDeviceGetPCIBusId(address, sizeof address, 0));
    assert(!hipMalloc(&own, N * sizeof *own) && !hipMallocManaged(&sum, sizeof *sum));
    *sum = 0;
    fill<<<1, N>>>(own, rank);
    assert(!hipDeviceSynchronize() && !hipIpcGetMemHandle(&handle, own));
    MPI_Sendrecv_replace(&handle, sizeof handle, MPI_BYTE, (rank + ranks - 1) % ranks, 0,
                         (rank + 1) % ranks, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    assert(!hipIpcOpenMemHandle((void **)&next, handle, hipIpcMemLazyEnablePeerAccess));
    add_up<<<1, N>>>(sum, next);
    assert(!hipIpcCloseMemHandle(next));
    printf("rank %d at %s read %d\n", rank, address, *sum / N);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
}
