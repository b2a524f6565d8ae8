/* Every cudaMemcpy comes down to a Copy, and every cudaMemset to a Fill. */
#pragma once

#include "runtime/range.h"
#include "runtime/stream.h"

typedef struct {
    const char *call;
    void *to;
    const void *from;
    size_t bytes; /* of each row */
    cudaMemcpyKind kind;
    bool is_async;
    cudaStream_t stream;
    size_t rows, to_pitch, from_pitch;
    size_t further_slices, to_slice_pitch, from_slice_pitch;
} Copy;

/* Checks it, submits it, and waits for it if a GPU would. */
cudaError_t copy_perform(Copy copy);
/* Fills in the sides, sizes and kind. */
cudaError_t copy_describe_box(const cudaMemcpy3DParms *box, Copy *copy);
cudaError_t copy_check(const Copy *copy);
cudaError_t copy_run(Stream *stream, const Copy *copy, SiteId site);

typedef struct {
    const char *call;
    Rows rows;
    uint32_t value;
    unsigned value_bytes;
} Fill;

/* fill.c */
cudaError_t fill_check(const Fill *fill);
cudaError_t fill_run_in_operation(const Fill *fill);
cudaError_t fill_run(Stream *stream, const Fill *fill, SiteId site);
