// Leaks one allocation if it is given an argument. The runtime keeps a context, a module, a list,
// a managed variable and a heap in any case.
#include <hip/hip_runtime.h>

__managed__ int total;

__global__ void count(int **place) {
    *place = static_cast<int *>(malloc(sizeof(int)));
    total = *place != nullptr;
    free(*place);
}

int main(int argc, char **) {
    int **place;
    if (hipMalloc(&place, sizeof *place))
        return 2;
    count<<<1, 1>>>(place);
    return hipDeviceSynchronize() || total != 1 || (argc == 1 && hipFree(place));
}
