kernel void sample(global float *out, read_only image2d_t image, sampler_t sampler, float2 at) {
    *out = read_imagef(image, sampler, at).x;
}

kernel void read_layer(global int *out, read_only image1d_array_t image, int x, int layer) {
    *out = read_imagei(image, (int2)(x, layer)).x;
}

kernel void read_buffer(global int *out, read_only image1d_buffer_t image, int x) {
    *out = read_imagei(image, x).x;
}

kernel void pack_texel(global uint *out, read_only image2d_t image) {
    uint4 texel = read_imageui(image, (int2)(0, 0));
    *out = texel.x << 24 | texel.y << 16 | texel.z << 8 | texel.w;
}

kernel void write_coordinates(write_only image3d_t image) {
    int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
    write_imagei(image, at, (int4)(at.x + 10 * at.y + 100 * at.z));
}
