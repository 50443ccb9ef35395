// oneDPL's parallel algorithms, against the standard library's.

#include <oneapi/dpl/algorithm>
#include <oneapi/dpl/execution>
#include <oneapi/dpl/numeric>

#include "expect.hpp"

constexpr int N = 50000;

std::vector<int> scramble(Shared<int> &values) {
    for (int i = 0; i < N; i++)
        values[i] = i * 7919 % 1013 - 500;
    return {values.data, values.data + N};
}

void sorts(sycl::queue &q) {
    Shared<int> values(q, N);
    auto expected = scramble(values);
    std::sort(expected.begin(), expected.end());
    dpl::sort(dpl::execution::make_device_policy(q), values.data, values.data + N);
    EXPECT_EACH(values, N, expected[i]);
}

void scans_filters_and_reduces(sycl::queue &q) {
    Shared<int> values(q, N), out(q, N);
    auto expected = scramble(values);
    const auto policy = dpl::execution::make_device_policy(q);
    const auto is_odd = [](int x) { return x % 2 != 0; };
    const auto odd =
        dpl::copy_if(policy, values.data, values.data + N, out.data, is_odd) - out.data;
    EXPECT(odd, std::count_if(expected.begin(), expected.end(), is_odd));
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
    dpl::inclusive_scan(policy, values.data, values.data + N, out.data);
    EXPECT_EACH(out, N, expected[i]);
    EXPECT(dpl::reduce(policy, values.data, values.data + N), expected.back());
}

int main() { return run_cases({CASE(sorts), CASE(scans_filters_and_reduces)}); }
