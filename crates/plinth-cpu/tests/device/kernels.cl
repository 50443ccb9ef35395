#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void places(global ulong *out) {
    ulong place = 0;
    for (uint axis = 0; axis < 3; axis++)
        place =
            place << 16 | get_global_id(axis) << 8 | get_group_id(axis) << 4 | get_local_id(axis);
    out[get_global_linear_id()] = place;
}

// Reverses each group twice, through both kinds of local memory, around a private array.
kernel void reverse(global uint *data, local uint *dynamic) {
    local uint fixed[1025];
    uint me = get_local_id(0), mirror = get_local_size(0) - 1 - me, kept[8];
    for (uint i = 0; i < 8; i++)
        kept[i] = me * i;
    (fixed + 1)[me] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    dynamic[me] = fixed[mirror + 1] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = dynamic[mirror] + kept[me % 8];
}

__attribute__((noinline)) uint present(void) { return sub_group_non_uniform_reduce_add(1u); }

// Counts the lanes that are together: in a branch, at the top of a loop, and after both.
__attribute__((intel_reqd_sub_group_size(16))) kernel void converge(global uint *out) {
    uint lane = get_sub_group_local_id(), in_branch = 0, in_loop = 0;
    for (uint round = 0; round <= lane % 4; round++) {
        in_loop += present();
        if (lane < 3)
            in_branch += present();
    }
    vstore3((uint3)(in_loop, in_branch, present()), get_global_id(0), out);
}

uint depth(uint n) { return n == 0 ? 0 : depth(n - 1) * 3 + sub_group_non_uniform_reduce_add(1u); }

kernel void recurse(global uint *out) { out[get_global_id(0)] = depth(get_global_id(0) % 3); }

// What plain x86-64 has no instructions for.
kernel void library(global double *x) {
    x[0] = (half)x[0] * (half)(float)x[1];
    x[1] = fma(x[1], x[2], floor(x[3])) + round((float)x[3]);
}

kernel void edges(global float *x) {
    size_t i = get_global_id(0);
    x[i] = sinh(x[i]) / 2 + asinh(x[i + 40]) + fmod(x[i + 40], 3e-9f);
}

// Only some of each eight lanes read, from rows that may be cut short.
kernel void some_of_a_row(global int *out, global const int *row, long first, long end) {
    size_t lane = get_local_id(0) % 8;
    out[get_local_id(0)] = lane >= first && lane < end ? row[lane - first] : -1;
}
