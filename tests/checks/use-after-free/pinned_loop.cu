// The host has used the buffer freely until it is freed.
#include "support.h"

int main() {
    int *values;
    cudaMallocHost(&values, 32 * sizeof(int));
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < 32; i++)
            values[i] = i;
    cudaFreeHost(values);
    return BUG ? values[0] : 0; // here
}
