// The host waits for a kernel's flag, and not for the kernel.
#include "support.h"

#include <cuda/atomic>

typedef cuda::atomic_ref<int, cuda::thread_scope_system> Flag;

__global__ void publish(int *data, int *flag) {
    *data = 42;
    Flag(*flag).store(1, cuda::memory_order_release);
}

int main() {
    int *data, *flag;
    cudaMallocHost(&data, sizeof(int));
    cudaMallocHost(&flag, sizeof(int));
    *flag = 0;
    publish<<<1, 1>>>(data, flag);
    while (!__atomic_load_n(flag, __ATOMIC_ACQUIRE)) { // warned: missing-sync
    }
    int got = *data; // warned: missing-sync
    cudaFreeHost(data), cudaFreeHost(flag);
    return got != 42;
}
