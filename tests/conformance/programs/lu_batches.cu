// Batched LU factors and inverses, with and without pivoting.
#include "show.h"

#include <cublas_v2.h>

enum { N = 3, LEADING = 4, BATCH = 2, EACH = N * LEADING };

static double **pointers_into(double *matrices) {
    double *items[BATCH] = {matrices, matrices + EACH}, **copy;
    cudaMalloc(&copy, sizeof items);
    cudaMemcpy(copy, items, sizeof items, cudaMemcpyHostToDevice);
    return copy;
}

// The second matrix has a column of zeros.
static void solve(cublasHandle_t handle, bool has_pivots) {
    const double values[BATCH * EACH] = {1, 4, -2, 0, 3, 1, 7, 0, 2, 5, 1, 0, 2, 1, 4};
    Numbers<double> factors(BATCH * EACH), inverses(BATCH * EACH);
    Numbers<int> pivots(BATCH * N), infos(BATCH);
    cudaMemcpy(factors, values, sizeof values, cudaMemcpyHostToDevice);
    double **a = pointers_into(factors), **c = pointers_into(inverses);
    int *chosen = has_pivots ? pivots.data : NULL;
    SHOW(cublasDgetrfBatched(handle, N, a, LEADING, chosen, infos, BATCH));
    print_array("factors", factors.data, EACH, 1e-12);
    print_array("pivots", pivots.data, N);
    print_array("infos", infos.data, BATCH);
    SHOW(cublasDgetriBatched(handle, N, a, LEADING, chosen, c, LEADING, infos, 1));
    print_array("inverse", inverses.data, EACH, 1e-12);
    cudaFree(a), cudaFree(c);
}

int main() {
    cublasHandle_t handle;
    cublasCreate(&handle);
    solve(handle, true);
    solve(handle, false);
    cublasDestroy(handle);
}
