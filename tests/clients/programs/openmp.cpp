// OpenMP's target constructs. Prints each that gives a wrong value, and gives their number.

#include <cmath>
#include <cstdio>
#include <numeric>
#include <omp.h>
#include <vector>

constexpr int N = 3000;
constexpr long TOTAL = long(N) * (N - 1) / 2;

#pragma omp declare target
int weights[4];
#pragma omp end declare target

bool regions_run_on_a_device() {
    bool on_host = true;
#pragma omp target map(from : on_host)
    on_host = omp_is_initial_device();
    return !on_host;
}

bool data_stays_mapped_between_regions() {
    std::vector<int> values(N);
    int *p = values.data();
    weights[2] = 3;
#pragma omp target update to(weights)
#pragma omp target data map(from : p[ : N])
    {
#pragma omp target teams loop nowait depend(out : p)
        for (int i = 0; i < N; i++)
            p[i] = i;
#pragma omp target teams distribute parallel for simd depend(in : p)
        for (int i = 0; i < N; i++)
            p[i] *= weights[2];
    }
    return std::accumulate(p, p + N, 0L) == 3 * TOTAL;
}

bool teams_reduce() {
    double sum = 0, error = 0;
    int counts[3] = {};
#pragma omp target teams distribute parallel for reduction(+ : sum, counts) reduction(max : error)
    for (int i = 0; i < N; i++) {
        sum += i;
        counts[i % 3]++;
        error = std::fmax(error, std::fabs(std::cbrt(double(i) * i * i) - i));
    }
    return sum == TOTAL && counts[2] == N / 3 && error < 1e-9;
}

bool a_team_has_parallel_regions_of_its_own() {
    long sums[6];
#pragma omp target teams distribute map(from : sums)
    for (int team = 0; team < 6; team++) {
        long sum = 0;
        int row[70];
#pragma omp parallel for
        for (int i = 0; i < 70; i++)
            row[i] = team;
#pragma omp parallel for reduction(+ : sum)
        for (int i = 0; i < 70; i++)
            sum += row[69 - i];
        sums[team] = sum;
    }
    return std::accumulate(sums, sums + 6, 0L) == 70 * 15;
}

bool threads_take_turns() {
    int inside = 0, arrived = 0;
#pragma omp target parallel map(inside, arrived)
    {
#pragma omp critical
        inside += 2;
#pragma omp atomic
        arrived++;
    }
    return arrived > 1 && inside == 2 * arrived;
}

#define CHECK(function) (function() ? 0 : (std::puts("wrong: " #function), 1))

int main() {
    return CHECK(regions_run_on_a_device) + CHECK(data_stays_mapped_between_regions) +
           CHECK(teams_reduce) + CHECK(a_team_has_parallel_regions_of_its_own) +
           CHECK(threads_take_turns);
}
