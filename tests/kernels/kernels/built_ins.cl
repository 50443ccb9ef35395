// The built-in functions whose arguments or results differ from their SPIR-V instructions', and
// the parts of OpenCL C 2.0 that only Plinth's own compiler is tested on.

#define SAME(a, b) CHECK(all((a) == (b)))

TEST(dimensions_past_the_third) {
    CHECK(get_global_id(3) == 0 && get_local_size(7) == 1);
    for (uint axis = 0; axis < 5; axis++) {
        CHECK(axis < 3 || get_group_id(axis) + get_global_offset(axis) == 0);
        CHECK(axis < 3 || get_num_groups(axis) * get_global_size(axis) == 1);
        CHECK(get_enqueued_local_size(axis) == get_local_size(axis));
        YIELD(get_global_id(axis));
    }
}

TEST(scalars_spread_over_vectors) {
    float3 x = (float3)(-1, 0.5f, 3);
    SAME(clamp(x, 0.0f, 1.0f), (float3)(0, 0.5f, 1));
    SAME(fmin(x, 1.0f) + max(x, 1.0f), (float3)(0, 1.5f, 4));
    SAME(step(0.75f, x), (float3)(0, 0, 1));
    SAME(smoothstep(0.0f, 1.0f, x), (float3)(0, 0.5f, 1));
    SAME(mix(x, 3 * x, 0.5f), ldexp(x, 1));
    SAME(min((uchar2)(200, 3), (uchar)100), (uchar2)(100, 3));
    SAME(clamp((long2)(-9, 9), -1L, 2L), (long2)(-1, 2));
}

TEST(relations) {
    CHECK(isnan(NAN) == 1 && isnotequal(NAN, NAN) == 1 && islessgreater(NAN, 1.0f) == 0);
    SAME(isless((double2)(1, 3), (double2)2), (long2)(-1, 0));
    SAME(signbit((half2)(-0.0h, 1.0h)), (short2)(-1, 0));
    SAME(isnormal((float4)(0, FLT_MIN, INFINITY, FLT_MIN / 2)), (int4)(0, -1, 0, 0));
    CHECK(any((char3)(1, -1, 1)) == 1 && any(1) == 0 && all((long2)(-1, 1)) == 0 && all(-2L) == 1);
    SAME(select((float2)1, (float2)2, (uint2)(1, 1u << 31)), (float2)(1, 2));
    SAME(shuffle2((int2)(1, 2), (int2)(3, 4), (uint4)(3, 0, 6, 1)), (int4)(4, 1, 3, 2));
}

TEST(geometry_and_second_results) {
    CHECK(dot(2.0f, 3.0f) == 6 && dot((float3)(1, 2, 3), (float3)2) == 12);
    CHECK(length((double2)(3, 4)) == 5 && distance(1.0f, 3.0f) == 2);
    SAME(cross((float3)(1, 0, 0), (float3)(0, 1, 0)), (float3)(0, 0, 1));
    float2 whole;
    int2 exponent;
    SAME(fract((float2)(1.25f, -1.25f), &whole), (float2)(0.25f, 0.75f));
    SAME(frexp(whole, &exponent), (float2)(0.5f, -0.5f));
    SAME(exponent, (int2)(1, 2));
}

TEST(bits_and_integer_dot_products) {
    CHECK(bit_reverse((uchar)1) == 128 && bitfield_insert(0xffffu, 0u, 4, 8) == 0xf00f);
    CHECK(bitfield_extract_signed(0xf0u, 4, 4) == -1 && bitfield_extract_unsigned(-1, 4, 4) == 15);
    uchar4 big = 255;
    char4 small = (char4)(-1, -2, 0, 0);
    CHECK(dot(big, big) == 4 * 255 * 255 && dot(small, small) == 5);
    CHECK(dot(big, small) == -765 && dot(small, big) == -765);
    CHECK(dot_4x8packed_us_int(as_uint(big), as_uint(small)) == -765);
    CHECK(dot_acc_sat_4x8packed_su_int(as_uint(small), as_uint(big), INT_MIN + 5) == INT_MIN);
    CHECK(dot_acc_sat(big, big, UINT_MAX - 1) == UINT_MAX);
}

TEST(vectors_in_memory) {
    float numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    vstore3(vload3(0, numbers + 1), 1, numbers);
    SAME(vload8(0, numbers), (float8)(0, 1, 2, 1, 2, 3, 6, 7));
    half8 halves = 0;
    vstorea_half3_rtp((float3)(1, 2, 2049), 1, (half *)&halves);
    vstore_half(7.0, 1, (half *)&halves);
    SAME(vload_half8(0, (half *)&halves), (float8)(0, 7, 0, 0, 1, 2, 2050, 0));
    CHECK(vload_half(5, (half *)&halves) == 2 && vloada_half3(1, (half *)&halves).z == 2050);
}

TEST(asynchronous_copies_of_three_components_copy_four) {
    global uint *own = memory + 32 * GROUP;
    for (uint i = LID; i < 16; i += ITEMS)
        own[i] = i;
    barrier(CLK_GLOBAL_MEM_FENCE);
    local uint3 *tile = (local uint3 *)shared;
    event_t copied[] = {async_work_group_strided_copy(tile, (global uint3 *)own, 2, 2, 0)};
    wait_group_events(1, copied);
    SAME(vload8(0, shared).s0347, (uint4)(0, 3, 8, 11));
}

global atomic_float total = 0;
constant int primes[] = {2, 3, 5};
constant int *constant second_prime = &primes[1];

TEST(c11_atomics) {
    global atomic_uint *word = (global atomic_uint *)memory + get_global_linear_id();
    memory_order computed = get_local_id(0) & 1 ? memory_order_relaxed : memory_order_seq_cst;
    atomic_init(word, 1);
    CHECK(atomic_fetch_max_explicit(word, -1, computed) == 1 && atomic_fetch_min(word, 7) == -1);
    uint expected = 6;
    CHECK(!atomic_compare_exchange_strong(word, &expected, 9) && expected == 7);
    CHECK(atomic_compare_exchange_weak_explicit(word, &expected, 0, memory_order_acq_rel,
                                                memory_order_acquire, memory_scope_work_group));
    global atomic_flag *flag = (global atomic_flag *)word;
    CHECK(!atomic_flag_test_and_set(flag) && atomic_flag_test_and_set(flag));
    atomic_flag_clear_explicit(flag, memory_order_release);
    global atomic_float *number = (global atomic_float *)word;
    CHECK(atomic_exchange(number, 2.0f) == 0 && atomic_fetch_sub(number, 0.5f) == 2);
    CHECK(atomic_fetch_min(number, -1.0f) == 1.5f && atomic_load(number) == -1);
    CHECK(atomic_fetch_add(&total, 1.0f) < atomic_load(&total));
    CHECK(*second_prime == 3);
}

TEST(generic_pointers_know_their_space) {
    uint own;
    uint *pointers[] = {memory, shared + 1, &own};
    for (int i = 0; i < 3; i++) {
        CHECK((to_global(pointers[i]) != NULL) == (i == 0));
        CHECK((to_local(pointers[i]) != NULL) == (i == 1));
        CHECK((to_private(pointers[i]) != NULL) == (i == 2));
    }
    CHECK(get_fence(pointers[0]) == CLK_GLOBAL_MEM_FENCE);
    CHECK(get_fence(pointers[1]) == CLK_LOCAL_MEM_FENCE);
}

inline float4 twice(float4 x) { return x + x; }

int (^const negate)(int) = ^(int x) {
  return -x;
};

TEST(blocks_and_inline_functions) {
    int base = get_local_id(0);
    int (^add)(int) = ^(int x) {
      return x + base;
    };
    CHECK(negate(add(2)) == -2 - base && twice((float4)(1, 2, 3, 4)).w == 8);
    YIELD(add(1));
}

kernel void marks_its_outcome(PARAMETERS) { outcomes[GID] = (Outcome){.observations = 1}; }

kernel void calls_a_kernel(PARAMETERS) { marks_its_outcome(outcomes, memory, shared); }

TEST(the_largest_numbers_do_not_overflow_on_the_way) {
    CHECK(hypot(HIDE(0x1.0000000000001p64), HIDE(-DBL_MAX)) == DBL_MAX);
    CHECK(half_divide(HIDE(-INFINITY), HIDE(-FLT_MAX)) == INFINITY);
}

// The product lies halfway between two halves, and a float would lose the term that decides.
TEST(a_fused_multiply_add_of_halves_rounds_once) {
    half a = HIDE(1.5h), b = HIDE(0x1.558p-1h), least = HIDE(0x1p-24h);
    CHECK(fma(a, b, least) == 0x1.004p0h && fma(a, b, -least) == 1);
    CHECK(fma(-a, b, -least) == -0x1.004p0h && isinf(fma(a, b, (half)INFINITY)));
}
