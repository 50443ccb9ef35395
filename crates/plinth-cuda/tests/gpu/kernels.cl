kernel void ids(global ulong *out) {
    size_t i = get_global_linear_id();
    out[3 * i] = get_global_id(1);
    out[3 * i + 1] = get_group_id(1);
    out[3 * i + 2] = get_num_groups(1) + get_global_offset(0);
}

// 62 KiB in all, in two variables, beside a local pointer argument.
kernel void much_local(global uint *out, local uint *extra) {
    local uint words[15000];
    local uchar bytes[3001];
    uint id = get_local_id(0), size = get_local_size(0);
    for (uint i = id; i < 15000; i += size)
        words[i] = i;
    for (uint i = id; i < 3001; i += size)
        bytes[i] = i;
    extra[id] = 7 * id;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = words[14999 - id] + bytes[3000 - id] + extra[size - 1 - id];
}

// The first three results are a whole sub-group's; the rest come from its odd lanes alone.
#define COLLECTIVES(SIZE)                                                                          \
    kernel __attribute__((intel_reqd_sub_group_size(SIZE))) void collectives##SIZE(                \
        global long *out) {                                                                        \
        long id = get_local_id(0), wide = id << 32 | 1;                                            \
        out += 6 * id;                                                                             \
        out[0] = sub_group_reduce_add((int)id);                                                    \
        out[1] = sub_group_scan_exclusive_add(wide);                                               \
        out[2] = sub_group_reduce_max((float)id);                                                  \
        out[3] = out[4] = out[5] = -1;                                                             \
        if (id % 2) {                                                                              \
            out[3] = sub_group_non_uniform_scan_inclusive_add(wide);                               \
            out[4] = sub_group_ballot(id % 3 == 0).x;                                              \
            out[5] = sub_group_non_uniform_reduce_add((int)id);                                    \
        }                                                                                          \
    }
COLLECTIVES(8)
COLLECTIVES(16)
COLLECTIVES(32)

kernel void sample(global float4 *out, read_only image2d_t image, sampler_t sampler,
                   global const float2 *at) {
    out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)]);
}

kernel void chatter(void) {
    int id = get_global_id(0);
    printf("%v2d 100%% %s %*d %s\n", (int2)(id, -id), id % 2 ? "odd" : "even", 3, id % 7, "end");
}

kernel void stray(global int *address) { *address = 1; }

kernel void add_pairs(global uint *out, global const uint *in) {
    size_t i = get_global_id(0);
    out[i] = in[2 * i] + in[2 * i + 1];
}

kernel void mirror_and_count(global uint *out, global const uint *in) {
    size_t i = get_global_id(0);
    out[i] = in[get_global_size(0) - 1 - i] + 1;
}
