/* cuBLAS: level 1, gemv, ger, gemm, GemmEx, geam, and batched LU factors and inverses. Matrices are
 * column-major. */
#pragma once

#include <cuComplex.h>
#include <driver_types.h>
#include <library_types.h>

/* The real header brings these with it. */
#ifdef __CUDA__
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

/* Programs test for the real header's include guard. */
#define CUBLAS_API_H_

#define CUBLAS_VERSION 130000

typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;

/* Each mode only permits lower precision, so the simulator computes all of them in full. */
typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_32F_PEDANTIC,
    CUBLAS_COMPUTE_64F,
    CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I,
    CUBLAS_COMPUTE_32I_PEDANTIC,
    CUBLAS_COMPUTE_32F_FAST_16F,
    CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef enum {
    CUBLAS_GEMM_DFALT = -1,
    CUBLAS_GEMM_DEFAULT = -1,
    CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
    CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;

struct __half;
typedef struct cublasContext *cublasHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int *version);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t *stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

cublasStatus_t cublasSetVector(int n, int element_bytes, const void *x, int incx, void *y,
                               int incy);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void *x, int incx, void *y,
                               int incy);
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void *a, int lda,
                               void *b, int ldb);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void *a, int lda,
                               void *b, int ldb);
cublasStatus_t cublasSetVectorAsync(int n, int element_bytes, const void *x, int incx, void *y,
                                    int incy, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int element_bytes, const void *x, int incx, void *y,
                                    int incy, cudaStream_t stream);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element_bytes, const void *a,
                                    int lda, void *b, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element_bytes, const void *a,
                                    int lda, void *b, int ldb, cudaStream_t stream);

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                            cublasOperation_t transb, int m, int n, int k, const void *alpha,
                            const void *a, cudaDataType a_type, int lda, const void *b,
                            cudaDataType b_type, int ldb, const void *beta, void *c,
                            cudaDataType c_type, int ldc, cublasComputeType_t compute,
                            cublasGemmAlgo_t algorithm);
cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t transa,
                                          cublasOperation_t transb, int m, int n, int k,
                                          const void *alpha, const void *a, cudaDataType a_type,
                                          int lda, long long stride_a, const void *b,
                                          cudaDataType b_type, int ldb, long long stride_b,
                                          const void *beta, void *c, cudaDataType c_type, int ldc,
                                          long long stride_c, int batch,
                                          cublasComputeType_t compute, cublasGemmAlgo_t algorithm);
cublasStatus_t cublasHgemm(cublasHandle_t handle, cublasOperation_t transa,
                           cublasOperation_t transb, int m, int n, int k,
                           const struct __half *alpha, const struct __half *a, int lda,
                           const struct __half *b, int ldb, const struct __half *beta,
                           struct __half *c, int ldc);

/* NOLINTBEGIN(bugprone-macro-parentheses): T and Real are types. */

/* The routines of every type. X and x are its letter, and Xr starts the names of its norms. */
#define SIM_BLAS_ROUTINES(X, x_, Xr, T, Real)                                                      \
    cublasStatus_t cublasI##x_##amax(cublasHandle_t handle, int n, const T *x, int incx,           \
                                     int *result);                                                 \
    cublasStatus_t cublasI##x_##amin(cublasHandle_t handle, int n, const T *x, int incx,           \
                                     int *result);                                                 \
    cublasStatus_t cublas##Xr##asum(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    Real *result);                                                 \
    cublasStatus_t cublas##Xr##nrm2(cublasHandle_t handle, int n, const T *x, int incx,            \
                                    Real *result);                                                 \
    cublasStatus_t cublas##X##axpy(cublasHandle_t handle, int n, const T *alpha, const T *x,       \
                                   int incx, T *y, int incy);                                      \
    cublasStatus_t cublas##X##copy(cublasHandle_t handle, int n, const T *x, int incx, T *y,       \
                                   int incy);                                                      \
    cublasStatus_t cublas##X##scal(cublasHandle_t handle, int n, const T *alpha, T *x, int incx);  \
    cublasStatus_t cublas##X##swap(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy);  \
    cublasStatus_t cublas##X##gemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n,   \
                                   const T *alpha, const T *a, int lda, const T *x, int incx,      \
                                   const T *beta, T *y, int incy);                                 \
    cublasStatus_t cublas##X##gemm(cublasHandle_t handle, cublasOperation_t transa,                \
                                   cublasOperation_t transb, int m, int n, int k, const T *alpha,  \
                                   const T *a, int lda, const T *b, int ldb, const T *beta, T *c,  \
                                   int ldc);                                                       \
    cublasStatus_t cublas##X##gemmBatched(                                                         \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const T *alpha, const T *const a[], int lda, const T *const b[], int ldb,           \
        const T *beta, T *const c[], int ldc, int batch);                                          \
    cublasStatus_t cublas##X##gemmStridedBatched(                                                  \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        int k, const T *alpha, const T *a, int lda, long long stride_a, const T *b, int ldb,       \
        long long stride_b, const T *beta, T *c, int ldc, long long stride_c, int batch);          \
    cublasStatus_t cublas##X##getrfBatched(cublasHandle_t handle, int n, T *const a[], int lda,    \
                                           int *pivots, int *infos, int batch);                    \
    cublasStatus_t cublas##X##getriBatched(cublasHandle_t handle, int n, const T *const a[],       \
                                           int lda, const int *pivots, T *const c[], int ldc,      \
                                           int *infos, int batch);                                 \
    cublasStatus_t cublas##X##geam(                                                                \
        cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,   \
        const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T *c, int ldc);

#define SIM_BLAS_REAL_ROUTINES(X, T)                                                               \
    cublasStatus_t cublas##X##dot(cublasHandle_t handle, int n, const T *x, int incx, const T *y,  \
                                  int incy, T *result);                                            \
    cublasStatus_t cublas##X##rot(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,    \
                                  const T *cosine, const T *sine);                                 \
    cublasStatus_t cublas##X##rotg(cublasHandle_t handle, T *a, T *b, T *cosine, T *sine);         \
    cublasStatus_t cublas##X##rotm(cublasHandle_t handle, int n, T *x, int incx, T *y, int incy,   \
                                   const T *rotation);                                             \
    cublasStatus_t cublas##X##ger(cublasHandle_t handle, int m, int n, const T *alpha, const T *x, \
                                  int incx, const T *y, int incy, T *a, int lda);

#define SIM_BLAS_COMPLEX_ROUTINES(X, real, T, Real)                                                \
    cublasStatus_t cublas##X##dotu(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result);                                           \
    cublasStatus_t cublas##X##dotc(cublasHandle_t handle, int n, const T *x, int incx, const T *y, \
                                   int incy, T *result);                                           \
    cublasStatus_t cublas##X##real##scal(cublasHandle_t handle, int n, const Real *alpha, T *x,    \
                                         int incx);

/* NOLINTEND(bugprone-macro-parentheses) */

SIM_BLAS_ROUTINES(S, s, S, float, float)
SIM_BLAS_ROUTINES(D, d, D, double, double)
SIM_BLAS_ROUTINES(C, c, Sc, cuComplex, float)
SIM_BLAS_ROUTINES(Z, z, Dz, cuDoubleComplex, double)
SIM_BLAS_REAL_ROUTINES(S, float)
SIM_BLAS_REAL_ROUTINES(D, double)
SIM_BLAS_COMPLEX_ROUTINES(C, s, cuComplex, float)
SIM_BLAS_COMPLEX_ROUTINES(Z, d, cuDoubleComplex, double)

/* In the real header, cublasSgemm is a macro for cublasSgemm_v2, and programs use both. */
// clang-format off
#define SIM_V2(name) __typeof__(cublas##name) cublas##name##_v2 __asm__("cublas" #name);
#define SIM_V2_ROUTINES(X, x, Xr) \
    SIM_V2(I##x##amax) SIM_V2(I##x##amin) SIM_V2(Xr##asum) SIM_V2(Xr##nrm2) SIM_V2(X##axpy) \
    SIM_V2(X##copy) SIM_V2(X##scal) SIM_V2(X##swap) SIM_V2(X##gemv) SIM_V2(X##gemm)
#define SIM_V2_REAL(X) SIM_V2(X##dot) SIM_V2(X##rot) SIM_V2(X##rotg) SIM_V2(X##rotm) SIM_V2(X##ger)

SIM_V2(Create) SIM_V2(Destroy) SIM_V2(GetVersion) SIM_V2(SetStream) SIM_V2(GetStream)
SIM_V2(SetPointerMode) SIM_V2(GetPointerMode)
SIM_V2_ROUTINES(S, s, S) SIM_V2_REAL(S)
SIM_V2_ROUTINES(D, d, D) SIM_V2_REAL(D)
SIM_V2_ROUTINES(C, c, Sc) SIM_V2(Cdotu) SIM_V2(Cdotc) SIM_V2(Csscal)
SIM_V2_ROUTINES(Z, z, Dz) SIM_V2(Zdotu) SIM_V2(Zdotc) SIM_V2(Zdscal)
// clang-format on

#undef SIM_BLAS_ROUTINES
#undef SIM_BLAS_REAL_ROUTINES
#undef SIM_BLAS_COMPLEX_ROUTINES

#ifdef __cplusplus
}

/* As programs for CUDA 10 call it. */
BUGLAB_HOST cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,
                                        cublasOperation_t transb, int m, int n, int k,
                                        const void *alpha, const void *a, cudaDataType a_type,
                                        int lda, const void *b, cudaDataType b_type, int ldb,
                                        const void *beta, void *c, cudaDataType c_type, int ldc,
                                        cudaDataType compute, cublasGemmAlgo_t algorithm) {
    return cublasGemmEx(handle, transa, transb, m, n, k, alpha, a, a_type, lda, b, b_type, ldb,
                        beta, c, c_type, ldc, (cublasComputeType_t)compute, algorithm);
}
#endif
