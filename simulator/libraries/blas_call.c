#include "libraries/blas_call.h"

#include <stdlib.h>

LazyLibrary sim_cblas = {.path = CBLAS_PATH};

BlasCall sim_blas_begin(cublasHandle_t handle, const char *name, size_t element_bytes,
                        SimNumbers numbers) {
    BlasCall call = {.name = name,
                     .context = sim_blas_find_context(handle, name),
                     .element_bytes = element_bytes,
                     .numbers = numbers};
    if (!call.context)
        call.status = CUBLAS_STATUS_NOT_INITIALIZED;
    else if (sim_sticky_error())
        call.status = CUBLAS_STATUS_EXECUTION_FAILED;
    call.begun = !call.status;
    if (call.begun)
        sim_library_begin(name, call.context->stream, NULL);
    return call;
}

static bool is_sound(const BlasCall *call) {
    return !call->status && !call->faulted;
}

void sim_blas_commit(BlasCall *call) {
    for (int i = 0; i < call->output_count && is_sound(call); i++)
        sim_library_wrote(&call->outputs[i]);
    call->output_count = 0;
}

cublasStatus_t sim_blas_end(BlasCall *call) {
    sim_blas_commit(call);
    if (call->begun)
        sim_library_end(call->host_waits);
    return call->status;
}

#define REFUSE(call, ...)                                                                          \
    ((call)->status = LIBRARY_FAIL(CUBLAS_STATUS_INVALID_VALUE, (call)->name, __VA_ARGS__))

bool sim_blas_require(BlasCall *call, bool holds, const char *otherwise) {
    if (is_sound(call) && !holds)
        REFUSE(call, "%s", otherwise);
    return is_sound(call);
}

bool sim_blas_at_least(BlasCall *call, const char *parameter, int value, int least) {
    if (is_sound(call) && value < least)
        REFUSE(call, "%s is %d, and must be at least %d", parameter, value, least);
    return is_sound(call);
}

bool sim_blas_leading(BlasCall *call, const char *parameter, int value, int rows) {
    if (is_sound(call) && value < rows)
        REFUSE(call, "%s is %d, but each column of that matrix has %d elements", parameter, value,
               rows);
    return sim_blas_at_least(call, parameter, value, 1);
}

bool sim_blas_operation(BlasCall *call, cublasOperation_t operation) {
    if (is_sound(call) && (unsigned)operation > CUBLAS_OP_C)
        REFUSE(call, "%d is not CUBLAS_OP_N, CUBLAS_OP_T or CUBLAS_OP_C", operation);
    return is_sound(call);
}

bool sim_blas_range(BlasCall *call, SimRange range, BlasUse use) {
    if (!is_sound(call) || range.run_elements == 0 || range.runs == 0)
        return is_sound(call);
    if (range.run_stride == range.run_elements) {
        range.run_stride = range.run_elements *= range.runs;
        range.runs = 1;
    }
    call->faulted = (use & BLAS_READ && !sim_library_read(&range)) ||
                    (use & BLAS_WRITE && !sim_library_may_write(&range));
    if (use & BLAS_WRITE)
        call->outputs[call->output_count++] = range;
    return is_sound(call);
}

bool sim_blas_scalar(BlasCall *call, const void *scalar, size_t bytes, SimNumbers numbers,
                     BlasUse use) {
    if (!sim_blas_require(call, scalar, "the pointer to a scalar is null"))
        return false;
    if (call->context->pointer_mode == CUBLAS_POINTER_MODE_DEVICE)
        return sim_blas_range(call, (SimRange){scalar, bytes, 1, 1, 1, numbers}, use);
    if (use & BLAS_READ)
        sim_library_on_host(scalar, bytes, false);
    if (use & BLAS_WRITE) {
        sim_library_on_host(scalar, bytes, true);
        call->host_waits = true;
    }
    return true;
}

/* A negative increment visits the same elements in the opposite order. */
bool sim_blas_vector(BlasCall *call, const void *x, int n, int increment, BlasUse use) {
    if (increment == 0)
        return sim_blas_matrix(call, x, 1, n > 0, 1, use);
    return sim_blas_matrix(call, x, 1, n > 0 ? n : 0, abs(increment), use);
}

bool sim_blas_matrix(BlasCall *call, const void *a, int rows, int columns, int leading,
                     BlasUse use) {
    return sim_blas_range(
        call, (SimRange){a, call->element_bytes, rows, columns, leading, call->numbers}, use);
}

bool sim_blas_pointers(BlasCall *call, const void *pointers, int count) {
    return sim_blas_range(call, (SimRange){pointers, sizeof(void *), count, 1, count, SIM_INTEGERS},
                          BLAS_READ);
}
