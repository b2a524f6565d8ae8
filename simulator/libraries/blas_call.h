/* One cuBLAS call. A routine states its conditions and operands in a chain of `&&`, computes if
 * they all hold, and ends the call. After a failure every further step is false. */
#pragma once

#include "libraries/library.h"

#include <cublas_v2.h>

typedef struct {
    cudaStream_t stream;
    cublasPointerMode_t pointer_mode;
    cublasMath_t math_mode;
} BlasContext;

/* Gives the context, or reports CUBLAS_STATUS_NOT_INITIALIZED and gives NULL. */
BlasContext *sim_blas_find_context(cublasHandle_t handle, const char *call);

typedef enum { BLAS_READ = 1, BLAS_WRITE = 2, BLAS_UPDATE = BLAS_READ | BLAS_WRITE } BlasUse;

enum { BLAS_MAX_OUTPUTS = 4 };

typedef struct {
    const char *name;
    const BlasContext *context;
    size_t element_bytes;
    SimNumbers numbers;
    cublasStatus_t status;
    bool faulted; /* an operand is not valid memory; a GPU finds that out after the call returns */
    bool begun, host_waits;
    SimRange outputs[BLAS_MAX_OUTPUTS];
    int output_count;
} BlasCall;

BlasCall sim_blas_begin(cublasHandle_t handle, const char *name, size_t element_bytes,
                        SimNumbers numbers);
cublasStatus_t sim_blas_end(BlasCall *call);

/* Marks the outputs stated so far as written, between the items of a batch. */
void sim_blas_commit(BlasCall *call);

/* Conditions. One that does not hold makes the call fail with CUBLAS_STATUS_INVALID_VALUE. */
bool sim_blas_require(BlasCall *call, bool holds, const char *otherwise);
bool sim_blas_at_least(BlasCall *call, const char *parameter, int value, int least);
bool sim_blas_leading(BlasCall *call, const char *parameter, int value, int rows);
bool sim_blas_operation(BlasCall *call, cublasOperation_t operation);

/* Operands. A scalar is on the host or the device, as the handle's pointer mode says. */
bool sim_blas_scalar(BlasCall *call, const void *scalar, size_t bytes, SimNumbers numbers,
                     BlasUse use);
bool sim_blas_range(BlasCall *call, SimRange range, BlasUse use);
bool sim_blas_vector(BlasCall *call, const void *x, int n, int increment, BlasUse use);
bool sim_blas_matrix(BlasCall *call, const void *a, int rows, int columns, int leading,
                     BlasUse use);
bool sim_blas_pointers(BlasCall *call, const void *pointers, int count);

extern LazyLibrary sim_cblas;
