// Stream-ordered allocation, from the default pool and from a new one.
#include "show.h"

#include <stdint.h>

int main() {
    cudaMemPool_t pool;
    uint64_t threshold = 1;
    int reuses = 0, *values;
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
    cudaMemPoolGetAttribute(pool, cudaMemPoolReuseAllowOpportunistic, &reuses);
    EXPECT(0, threshold);
    EXPECT(1, reuses);

    cudaMemPoolProps properties = {cudaMemAllocationTypePinned};
    properties.location = {cudaMemLocationTypeDevice, 0};
    EXPECT(cudaSuccess, cudaMemPoolCreate(&pool, &properties));
    threshold = 1 << 20;
    cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
    threshold = 0;
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold);
    EXPECT(1 << 20, threshold);

    cudaMemAccessDesc grant = {properties.location, cudaMemAccessFlagsProtReadWrite};
    cudaMemAccessFlags access;
    EXPECT(cudaSuccess, cudaMemPoolSetAccess(pool, &grant, 1));
    cudaMemPoolGetAccess(&access, pool, &grant.location);
    EXPECT(cudaMemAccessFlagsProtReadWrite, access);

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMallocFromPoolAsync(&values, sizeof(int), pool, stream);
    cudaMemsetAsync(values, 2, sizeof(int), stream);
    EXPECT(0x02020202, fetched(values));
    EXPECT(cudaSuccess, cudaFreeAsync(values, stream));
    cudaStreamSynchronize(stream);
    EXPECT(cudaSuccess, cudaMemPoolDestroy(pool));
}
