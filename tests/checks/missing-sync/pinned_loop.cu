// The host has used the buffer freely, and then reads it while a kernel may be writing.
#include "support.h"

__global__ void twice(int *values) {
    values[threadIdx.x] *= 2; // here
}

int main() {
    int *values, sum = 0;
    cudaMallocHost(&values, 32 * sizeof(int));
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < 32; i++)
            values[i] = i;
    twice<<<1, 32>>>(values);
    if (!BUG)
        cudaDeviceSynchronize();
    sum += values[1]; // here
    cudaFreeHost(values);
    return sum != 2;
}
