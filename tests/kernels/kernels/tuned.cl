// The shapes of tuned code, for which the vectoriser has passes of their own. A test with local
// variables must be a kernel itself.

// Small whole numbers, so that sums of floats are exact.
static float term(uint a, uint b) { return scramble(a * 977 + b) % 7; }

// Adds the products of two rounds of tiles to 8 by 8 sums.
#define MULTIPLY(sums)                                                                             \
    local float as[4 * 8], bs[4 * 8 * 70];                                                         \
    for (uint round = 0; round < memory[8000] + 2; round++) {                                      \
        for (uint i = LID; i < 4 * 8; i += ITEMS)                                                  \
            as[i] = term(round + 9, i);                                                            \
        for (uint i = LID; i < 4 * 8 * 70; i += ITEMS)                                             \
            bs[i] = term(round, i);                                                                \
        SYNC;                                                                                      \
        for (int k = 0; k < (int)memory[8000] + 4; k++)                                            \
            _Pragma("unroll") for (int i = 0; i < 8; i++)                                          \
                _Pragma("unroll") for (int j = 0; j < 8; j++) sums[i][j] +=                        \
                as[k * 8 + i] * bs[k * 560 + (int)get_local_id(0) * 8 + j];                        \
        SYNC;                                                                                      \
    }

static float product(uint i, uint j) {
    float sum = 0;
    for (uint step = 0; step < HIDE(8u); step++)
        sum += term(step / 4 + 9, step % 4 * 8 + i) *
               term(step / 4, step % 4 * 560 + get_local_id(0) * 8 + j);
    return sum;
}

kernel void register_tile_in_an_array(PARAMETERS) {
    Outcome *outcome = outcomes + GID;
    float sums[8][8] = {{0}};
    MULTIPLY(sums)
    for (uint at = 0; at < memory[8000] + 64; at++)
        CHECK(sums[at / 8][at % 8] == product(at / 8, at % 8));
}

kernel void register_tile_in_variables(PARAMETERS) {
    Outcome *outcome = outcomes + GID;
    float sums[8][8] = {{0}}, all = 0, expected = 0;
    MULTIPLY(sums)
#pragma unroll
    for (uint at = 0; at < 64; at++)
        all += sums[at / 8][at % 8] * (at + 1);
    for (uint at = 0; at < memory[8000] + 64; at++)
        expected += product(at / 8, at % 8) * (at + 1);
    CHECK(all == expected);
}

TEST(tree_whose_stride_doubles) {
    shared[LID] = LID;
    for (uint d = 1; d < ITEMS; d *= 2) {
        SYNC;
        if (2 * d * LID + d < ITEMS)
            shared[2 * d * LID] += shared[2 * d * LID + d];
    }
    SYNC;
    CHECK(shared[0] == triangle(ITEMS));
}

TEST(tree_whose_idle_work_items_keep_a_count) {
    uint steps = 0;
    shared[LID] = LID;
    for (uint d = 64; d > 0; d /= 2) {
        SYNC;
        if (LID < d && LID + d < ITEMS)
            shared[LID] += shared[LID + d];
        else
            steps += LID >= d;
    }
    SYNC;
    CHECK(shared[0] == triangle(ITEMS) && steps == 32 - clz((uint)LID));
}

kernel void stores_under_a_mask_at_both_ends_of_local_memory(PARAMETERS) {
    Outcome *outcome = outcomes + GID;
    local uchar before[70], bytes[70], after[70];
    before[LID] = after[LID] = 1, bytes[LID] = 2, shared[LID] = shared[1023 - LID] = 3;
    SYNC;
    if (LID >= 5)
        bytes[LID - 5] = 7, shared[LID - 5] = 8, shared[1024 - ITEMS + LID - 5] = 9;
    if (LID < 3)
        bytes[LID + ITEMS - min(ITEMS, 3u)] = 4;
    SYNC;
    bool is_set = LID + 5 < ITEMS;
    CHECK(before[LID] == 1 && after[LID] == 1);
    CHECK(bytes[LID] == (is_set ? 7 : LID + 3 >= ITEMS ? 4 : 2));
    CHECK(shared[LID] == (is_set ? 8 : 3) && shared[1024 - ITEMS + LID] == (is_set ? 9 : 3));
}

TEST(loop_whose_counter_wraps_in_some_lanes) {
    uint count = 0, last = 0;
    for (uint i = HIDE(0xffffff00u) + get_local_id(0); i > 99; i += 75)
        count++, last = i;
    CHECK(count == (255 - get_local_id(0)) / 75 + 1);
    CHECK(last == 0xffffff00u + get_local_id(0) + (count - 1) * 75);
}

TEST(loop_that_counts_down_to_a_bound) {
    int sum = 0, x = get_local_id(0), i = 300 - x;
    for (; i >= (int)memory[8000] + 10; i -= 40)
        sum += i;
    int count = (290 - x) / 40 + 1;
    CHECK(i == 300 - x - 40 * count && sum == (300 - x) * count - 40 * (int)triangle(count));
}

TEST(neighbours_add_to_neighbouring_floats) {
    // Some pairs of lanes lie across cache lines, and some share their floats with the next pair.
    global float *sums = (global float *)memory + 512 * GROUP + 1;
    volatile global atomic_float *atomics = (volatile global atomic_float *)sums;
    if (LID % 7 != 3)
        atomic_fetch_add_explicit(atomics + LID, LID + 1.0f, memory_order_relaxed);
    atomic_fetch_add_explicit(atomics + 100 + LID % 2, 1.0f, memory_order_relaxed);
    barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(sums[LID] == (LID % 7 != 3 ? LID + 1 : 0) && sums[-1] == 0 && sums[ITEMS] == 0);
    CHECK(sums[100] == (ITEMS + 1) / 2 && sums[101] == ITEMS / 2);
}

TEST(counts_in_a_small_private_array) {
    uint counts[6] = {0};
    for (uint i = 0; i < memory[8000] + 20; i++) {
        uchar pick = scramble(GID + i) % 6;
        counts[pick] = 100 - counts[pick];
        counts[5 - pick] += 1000;
    }
    uint expected = 0;
    for (uint i = 0; i < memory[8000] + 20; i++) {
        uint pick = scramble(GID + i) % 6;
        expected = pick == 2 ? 100 - expected : pick == 3 ? expected + 1000 : expected;
    }
    CHECK(counts[HIDE(2)] == expected);
}

TEST(records_of_four_words_under_a_mask) {
    global uint4 *records = (global uint4 *)memory + 128 * GROUP;
    if (LID % 5 != 0)
        records[LID] = (uint4)(1, 2, 3, 4) * (uint)LID;
    barrier(CLK_GLOBAL_MEM_FENCE);
    uint other = ITEMS - 1 - LID, any = scramble(GID) % ITEMS;
    CHECK(all(records[other] == (uint4)(1, 2, 3, 4) * (other % 5 ? other : 0)));
    if (LID % 3 != 1)
        CHECK(all(((global uint2 *)records)[2 * any + 1] == (uint2)(3, 4) * (any % 5 ? any : 0)));
}

// An address that is made from an integer may be in memory of any size, so indices are not
// narrowed.
TEST(unsigned_index_that_wraps_in_local_memory) {
    global uint *anywhere = (global uint *)HIDE((ulong)memory);
    uint x = get_local_id(0), count = get_local_size(0) + anywhere[GID];
    shared[LID] = x;
    SYNC;
    CHECK(shared[(x + 5) % count] == (x + 5) % get_local_size(0));
}

TEST(lanes_retry_a_compare_and_swap) {
    volatile global uint *sum = memory + 4 * GROUP + LID % 3;
    uint seen = *sum, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(sum, expected, expected + 1);
    } while (seen != expected);
    barrier(CLK_GLOBAL_MEM_FENCE);
    CHECK(*sum == (ITEMS + 2 - LID % 3) / 3);
}
