kernel void scaled_sums(global const float *x, float scale, local float *scratch,
                        global float *sums) {
    scratch[get_local_id(0)] = scale * x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        for (size_t i = 0; i < get_local_size(0); i++)
            sums[get_group_id(0)] += scratch[i];
}

kernel void swap_pairs(global int2 *pairs) { pairs[get_global_id(0)] = pairs[get_global_id(0)].yx; }

kernel void poke(ulong address) { *(volatile global int *)address = 1; }
