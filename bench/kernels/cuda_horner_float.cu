// A polynomial of pairs of floats.
__global__ void cuda_horner_float(float2 *y, const float2 *x, const float2 *coefficients,
                                  int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 at = x[i], sum = make_float2(0.0f, 0.0f);
    for (int k = 0; k < count; k++)
        sum =
            make_float2(fmaf(sum.x, at.x, coefficients[k].x), fmaf(sum.y, at.y, coefficients[k].y));
    y[i] = sum;
}
