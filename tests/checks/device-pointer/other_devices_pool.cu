// options: --devices 2
// says: It is on device 0, and the kernel runs on device 1
#include "support.h"

__global__ void set(int *value) {
    *value = 1; // here
}

int main() {
    int *value;
    cudaMemPool_t pool;
    cudaMemAccessDesc grant = {{cudaMemLocationTypeDevice, 1}, cudaMemAccessFlagsProtReadWrite};
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMallocAsync(&value, sizeof(int), 0);
    cudaDeviceSynchronize();
    if (!BUG)
        cudaMemPoolSetAccess(pool, &grant, 1);
    cudaSetDevice(1);
    set<<<1, 1>>>(value);
    cudaDeviceSynchronize();
    cudaFree(value);
}
