// Helpers this small are copied into their callers, where the value must keep its origin.
#include "support.h"

__device__ float halve(float value) {
    return value / 2;
}

__device__ float larger_half(float a, float b) {
    return halve(a) + expf(halve(b));
}

__global__ void combine(const float *in, float *out) {
    float last = in[threadIdx.x + 1]; // here
    out[threadIdx.x] = larger_half(1, 2);
    if (larger_half(in[threadIdx.x], last) > 100)
        out[threadIdx.x] = 0;
}

int main() {
    float *in, *out;
    cudaMalloc(&in, 33 * sizeof(float));
    cudaMalloc(&out, 32 * sizeof(float));
    cudaMemset(in, 0, (33 - BUG) * sizeof(float));
    combine<<<1, 32>>>(in, out);
    cudaFree(in), cudaFree(out);
}
