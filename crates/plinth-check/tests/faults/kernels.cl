// Kernels with a mistake each, which `bug` turns on. A comment `@name` marks the line that
// the finding must give. All are launched with (out, in, bug, scratch) over N work-items in groups
// of GROUP: `out` is unwritten device memory, and `in[i]` is i.

#define N 256
#define GROUP 64
#define KERNEL(name) kernel void name(global int *out, global int *in, int bug, local int *scratch)
#define I ((int)get_global_id(0))
#define L ((int)get_local_id(0))
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

typedef struct {
    char tag;
    long value;
} Padded;

global int counters[8];
constant int primes[4] = {2, 3, 5, 7};

KERNEL(copy) { out[I] = in[I]; } // @copy
KERNEL(increment) { in[I] += 1; }
KERNEL(even) { in[I / 2 * 2 + bug] = I / 2; }
KERNEL(count) { atomic_inc(in); }

KERNEL(write_past_end) {
    out[I + bug] = I; // @write_past_end
}

KERNEL(read_before_start) {
    out[I] = in[I - bug]; // @read_before_start
}

KERNEL(overrun_into_neighbour) {
    out[I + bug * in[1] * ((long)in - (long)out) / 4] = 1; // @overrun_into_neighbour
}

KERNEL(vector_straddles_end) {
    out[I] = vload4(0, in + min(I, N - 4 + bug)).s3; // @vector_straddles_end
}

KERNEL(swapped_buffers) {
    global int *from = in, *to = out;
    for (int round = 0; round < in[0] + 2 && I == 0; round++) {
        to[N - 2 + round + bug] = from == in; // @swapped_buffers
        global int *other = from;
        from = to, to = other;
    }
}

KERNEL(struct_copy_overrun) {
    typedef struct {
        int words[32];
    } Block;
    if (I == 0)
        ((global Block *)out)[7 + bug] = *(global Block *)in; // @struct_copy_overrun
}

KERNEL(atomic_overrun) {
    atomic_inc(in + I + bug); // @atomic_overrun
}

KERNEL(variable_overrun) {
    if (I < 8 + bug)
        counters[I] = I; // @variable_overrun
}

KERNEL(constant_overrun) {
    out[I] = primes[I % (4 + bug)]; // @constant_overrun
}

KERNEL(local_overrun) {
    local int tile[GROUP], next[GROUP];
    tile[L + bug] = I; // @local_overrun
    next[L] = I;
    SYNC;
    out[I] = tile[L | 1] + next[L ^ 1];
}

KERNEL(local_argument_overrun) {
    scratch[L + bug] = I; // @local_argument_overrun
}

KERNEL(private_overrun) {
    int window[8];
    for (int k = 0; k < in[8] + bug; k++)
        window[k] = in[k]; // @private_overrun
    out[I] = window[in[I] % 8];
}

__attribute__((noinline)) int sum(const int *values, int last) {
    return last < 0 ? 0 : values[last] ^ (sum(values, last - 1) * 3); // @recursive_overrun
}

KERNEL(recursive_overrun) {
    int values[4] = {I, 1, 2, 3};
    out[I] = sum(values, 3 + bug);
}

KERNEL(generic_overrun) {
    int own[2] = {I, I};
    int *either = in[I] % 2 ? (int *)own : (int *)in;
    out[I] = either[1 + bug * (I % 2)]; // @generic_overrun
    // The checks must not hide the space of a pointer that was kept in memory.
    int *volatile kept = own;
    if (!to_private(kept))
        out[N] = 0;
}

KERNEL(misaligned) {
    if (I == 0)
        out[0] = *(global long *)(in + 2 - bug) >> 9; // @misaligned
}

KERNEL(misaligned_local) {
    scratch[L] = L;
    SYNC;
    out[I] = *(local long *)(scratch + 2 - bug) >> 9; // @misaligned_local
}

// `in` holds a pointer.
KERNEL(follow) {
    out[I] = (*(global int *global *)in)[I + bug]; // @follow
}

KERNEL(unwritten_sum) {
    if (!bug)
        out[I] = 0;
    out[I] += in[I]; // @unwritten_sum
}

KERNEL(unwritten_branch) {
    if ((bug ? out : in)[I] > 3) // @unwritten_branch
        atomic_inc(counters);
}

KERNEL(unwritten_index) {
    counters[0] = primes[(bug ? out : in)[0] & 3]; // @unwritten_index
}

KERNEL(unwritten_counter) {
    atomic_inc(bug ? out : in); // @unwritten_counter
}

KERNEL(unwritten_local) {
    if (L < GROUP - bug)
        scratch[L] = I;
    SYNC;
    out[I] = scratch[GROUP - 1 - L]; // @unwritten_local
}

KERNEL(unwritten_private) {
    int window[24];
    for (int k = bug; k < in[24]; k++)
        window[k] = k;
    out[I] = window[in[I] % 24] * 2; // @unwritten_private
}

KERNEL(unwritten_variable) {
    int total;
    if (!bug)
        total = 0;
    out[I] = total + I; // @unwritten_variable
}

KERNEL(missing_barrier) {
    scratch[L] = I;
    if (!bug)
        SYNC;
    out[I] = scratch[L / 2]; // @missing_barrier
}

KERNEL(missing_second_barrier) {
    int total = 0;
    for (int round = 0; round < in[3]; round++) {
        scratch[L] = I + round; // @missing_second_barrier
        SYNC;
        total += scratch[L / 2];
        if (!bug)
            SYNC;
    }
    out[I] = total;
}

KERNEL(lanes_write_one_word) {
    if (I < 2)
        out[bug ? 0 : I] = I; // @lanes_write_one_word
}

KERNEL(groups_write_one_word) {
    if (L == 0)
        out[bug ? 0 : I] = I + 1; // @groups_write_one_word
}

KERNEL(barrier_across_groups) {
    in[I] = -I;
    SYNC;
    out[I] = in[I ^ (bug ? GROUP : 1)]; // @barrier_across_groups
}

KERNEL(histogram_without_atomics) {
    if (bug)
        in[I % 4] += 1; // @histogram_without_atomics
    else
        atomic_inc(in + I % 4);
}

KERNEL(byte_race) {
    ((global uchar *)out)[I >> bug] = I + 1; // @byte_race
}

KERNEL(return_before_barrier) {
    if (I >= N - 5 * bug)
        return;
    SYNC; // @return_before_barrier
    out[I] = I;
}

KERNEL(barrier_in_uneven_loop) {
    for (int round = 0; round < in[2] + bug * (L == 7); round++)
        SYNC; // @barrier_in_uneven_loop
    out[I] = I;
}

// The rest are right, though a simpler checker would object.

KERNEL(copies_padding) {
    local Padded staged[GROUP];
    Padded value;
    value.tag = I, value.value = I;
    staged[L] = value;
    SYNC;
    if (I < GROUP)
        ((global Padded *)out)[I] = staged[L ^ 1];
}

KERNEL(discards_unwritten) {
    int old = out[I];
    out[I] = in[I] < 0 ? old + 1 : 0;
}

KERNEL(all_store_one_value) { out[0] = 1; }

KERNEL(points_before_start) {
    global int *one_based = in - 1000;
    out[I] = one_based[I + 1000 + bug];
}

KERNEL(last_group_sums) {
    local int is_last;
    out[I] = I;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    SYNC;
    if (L == 0)
        is_last = atomic_inc(in) == N / GROUP - 1;
    SYNC;
    if (is_last)
        in[1 + L] = out[L] + out[N - 1 - L];
}

KERNEL(collectives) { out[I] = work_group_scan_inclusive_add(in[I]) + work_group_reduce_max(I); }
