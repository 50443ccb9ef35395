kernel void store(global int *out, int value) { out[get_global_id(0)] = value; }

kernel void increment(global int *counter) { atomic_inc(counter); }

kernel void add(global int *sum, global const int *a, global const int *b) {
    size_t i = get_global_id(0);
    sum[i] = a[i] + b[i];
}

kernel void store_at(global int *out, ulong first) { out[first + get_global_id(0)] = 7; }

kernel void store_ids(global int *out) { out[get_global_id(0)] = get_global_id(0); }

kernel void is_null(global int *out, global int *pointer) { *out = pointer ? 2 : 1; }

kernel void through_pointer(global int *out, global const ulong *where) {
    *out = *(global const int *)*where;
}

/* Runs until the host sets flags[0], after telling it through flags[1] that it has begun. */
kernel void spin(volatile global int *flags) {
    flags[1] = 1;
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    while (!flags[0]) {
    }
}

/* Waits for flags[0], and passes on one more. */
kernel void relay(volatile global int *flags) {
    while (!atomic_add(flags, 0)) {
    }
    atomic_xchg(flags + 1, atomic_add(flags, 0) + 1);
}

/* Ends only if all groups run at once. */
kernel void rendezvous(volatile global int *arrived) {
    atomic_inc(arrived);
    while (atomic_add(arrived, 0) < get_num_groups(0)) {
    }
}

kernel void two_locals(global int *out, local char *bytes, local int4 *vectors) {
    size_t i = get_local_id(0);
    bytes[i] = 1;
    vectors[i] = (int4)(10);
    barrier(CLK_LOCAL_MEM_FENCE);
    size_t other = get_local_size(0) - 1 - i;
    atomic_add(out, bytes[other] + vectors[other].w);
}

__attribute__((reqd_work_group_size(4, 2, 1))) kernel void fixed_group(global int *out) {
    atomic_inc(out);
}

__attribute__((reqd_work_group_size(65536, 65536, 1))) kernel void absurd_group(void) {}

global int counter = 40;
global int *global counter_address = &counter;

kernel void count(global int *out) { *out = ++*counter_address; }

typedef struct {
    long wide;
    char last;
} Padded;

kernel void widths(global int *out, long integer, float real, Padded padded) {
    *out = integer + real + padded.last;
}
