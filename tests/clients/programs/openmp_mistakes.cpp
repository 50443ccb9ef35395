// Mistakes with mapped data. The argument names the one to make; with `none`, each is done right.

#include <string>
#include <vector>

constexpr int N = 200;

void overrun(float *p, bool bug) {
    const int mapped = bug ? N / 2 : N;
#pragma omp target teams distribute parallel for map(p[ : mapped])
    for (int i = 0; i < N; i++)
        p[i] = i; // @overrun
}

void not_copied(float *p, bool bug) {
#pragma omp target enter data map(alloc : p[ : N])
#pragma omp target update to(p[ : N]) if (!bug)
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
        if (p[i] > 1) // @not_copied
            p[i] = 1;
#pragma omp target exit data map(release : p[ : N])
}

struct Holder {
    float *p;
};

void shallow_copy(float *p, bool bug) {
    Holder holder{p};
    if (!bug) {
#pragma omp target enter data map(to : holder, holder.p[ : N])
    }
#pragma omp target map(holder)
    holder.p[3] = 1; // @shallow_copy
#pragma omp target exit data map(release : holder.p[ : N], holder) if (!bug)
}

void no_reduction(float *p, bool bug) {
    float sum = 0;
    if (bug) {
#pragma omp target teams distribute parallel for map(to : p[ : N]) map(sum)
        for (int i = 0; i < N; i++)
            sum += p[i]; // @no_reduction
    } else {
#pragma omp target teams distribute parallel for map(to : p[ : N]) reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += p[i];
    }
}

int main(int, char **arguments) {
    const std::string name = arguments[1];
    std::vector<float> values(N, 2);
    overrun(values.data(), name == "overrun");
    not_copied(values.data(), name == "not_copied");
    shallow_copy(values.data(), name == "shallow_copy");
    no_reduction(values.data(), name == "no_reduction");
}
