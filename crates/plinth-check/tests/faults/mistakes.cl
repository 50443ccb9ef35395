kernel void set(global int *out, int shift) {
    out[get_global_id(0) + shift] = 1; // @overrun
}

kernel void reverse(global int *out, int is_racy) {
    local int tile[64];
    int own = get_local_id(0);
    tile[own] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[own] = own;
    if (!is_racy)
        barrier(CLK_LOCAL_MEM_FENCE); // @barrier
    int other = tile[63 - own];       // @local_race
    out[own] = other;                 // @store
}

kernel void wrap(global int *out, int period) {
    out[get_global_id(0) % period] = get_global_id(0) + 2; // @smaller_group
}
