// BLIS knows AMD's processors by their family, and gives newer ones its slow, portable kernels.
#include <blis/blis.h>

arch_t __real_bli_cpuid_query_id(void);

arch_t __wrap_bli_cpuid_query_id(void) {
    const arch_t known = __real_bli_cpuid_query_id();
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return known == BLIS_ARCH_GENERIC && has_avx2 ? BLIS_ARCH_ZEN3 : known;
}
