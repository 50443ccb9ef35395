// Heat on a ring that is shared out among MPI ranks. Each rank steps its own part on its device,
// and swaps the cells at its ends with its neighbours.
//
//     plinth cc main.hip $(pkg-config --cflags --libs mpich) -o ring
//     mpiexec -n 2 -bind-to core ./ring

#include <hip/hip_runtime.h>
#include <mpi.h>

#include <utility>

constexpr int CELLS = 1 << 12, STEPS = 200, BLOCK = 256;
constexpr double RATE = 0.25;

static void check(hipError_t error) {
    if (error != hipSuccess) {
        fprintf(stderr, "%s\n", hipGetErrorString(error));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

// Cells 0 and CELLS + 1 are the neighbours'.
__global__ void step(double *next, const double *now) {
    const int i = 1 + blockIdx.x * blockDim.x + threadIdx.x;
    next[i] = now[i] + RATE * (now[i - 1] - 2 * now[i] + now[i + 1]);
}

static void swap_cell(double *send, int to, double *receive, int from) {
    MPI_Sendrecv(send, 1, MPI_DOUBLE, to, 0, receive, 1, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

int main(int count, char **arguments) {
    int rank, ranks;
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const int left = (rank + ranks - 1) % ranks, right = (rank + 1) % ranks;

    // A wave that fits the ring keeps its shape, and fades by the same factor in each step.
    const double frequency = 2 * M_PI * 101 / (ranks * CELLS);
    const auto wave = [=](int i) { return sin(frequency * (rank * CELLS + i)); };
    double *now, *next;
    check(hipMallocManaged(&now, (CELLS + 2) * sizeof *now));
    check(hipMallocManaged(&next, (CELLS + 2) * sizeof *next));
    for (int i = 1; i <= CELLS; i++)
        now[i] = wave(i);

    for (int time = 0; time < STEPS; time++, std::swap(now, next)) {
        swap_cell(&now[1], left, &now[CELLS + 1], right);
        swap_cell(&now[CELLS], right, &now[0], left);
        step<<<CELLS / BLOCK, BLOCK>>>(next, now);
        check(hipGetLastError());
        check(hipDeviceSynchronize());
    }

    const double fading = pow(1 - 2 * RATE * (1 - cos(frequency)), STEPS);
    int right_cells = 0;
    for (int i = 1; i <= CELLS; i++)
        right_cells += fabs(now[i] - fading * wave(i)) < 1e-9;
    hipDeviceProp_t device;
    check(hipGetDeviceProperties(&device, 0));
    printf("rank %d: %d of %d cells are right, on %d compute units\n", rank, right_cells, CELLS,
           device.multiProcessorCount);
    MPI_Finalize();
    return right_cells != CELLS;
}
