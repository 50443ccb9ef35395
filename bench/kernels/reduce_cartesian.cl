// A sum along the columns, as array languages write it: indices of 64 bits that count from 1, a
// value for each work-item, and a tree over a group of 1,024 whose stride doubles.
kernel void reduce_cartesian(global float *sums, global const float *in, long rows, long columns) {
    local float shared[1024];
    long item = get_local_id(0) + 1, items = get_local_size(0), group = get_group_id(0);
    long part = group / columns, column = group % columns;
    long parts = (get_num_groups(0) + columns - 1) / columns;
    float sum = 0.0f;
    for (long row = item + part * items; row <= rows; row += items * parts)
        sum += in[column * rows + row - 1];
    shared[item - 1] = sum;
    for (long d = 1; d < items; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        long index = 2 * d * (item - 1) + 1;
        if (index <= items)
            shared[index - 1] += index + d <= items ? shared[index + d - 1] : 0.0f;
    }
    if (item == 1)
        sums[group] = shared[0];
}
