/* Memsets. When each returns follows NVIDIA's "API synchronization behavior". */
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/host_work.h"
#include "runtime/postponed.h"
#include "runtime/repeats.h"
#include "runtime/site.h"

cudaError_t fill_run_in_operation(const Fill *fill) {
    Rows rows = fill->rows;
    Region *region;
    if (range_check(rows, true, &region) != RANGE_VALID || !region) {
        range_excuse(rows);
        return error_record(cudaErrorInvalidValue);
    }
    uint64_t key = repeats_key_of_fill(fill, region);
    if (key && key == buffer_of(region)->latest_fill)
        return cudaSuccess;
    for (size_t row = 0; row < rows.count; row++) {
        Stretch target = rows_at(rows, row, region);
        range_touch(target, true);
        if (fill->value_bytes == 1)
            memset(stretch_data(target), (int)fill->value, target.bytes);
        for (size_t at = 0; fill->value_bytes > 1 && at < target.bytes; at += fill->value_bytes)
            memcpy(stretch_data(target) + at, &fill->value, fill->value_bytes);
        states_fill(target, STATE_WRITTEN | STATE_DATA);
    }
    buffer_of(region)->latest_fill = key;
    counts_add_transfer(report_counters(&context.report, running()->site), rows.count * rows.bytes,
                        false);
    host_work_on_more_work();
    return cudaSuccess;
}

cudaError_t fill_run(Stream *stream, const Fill *fill, SiteId site) {
    if (fill->rows.bytes == 0 || fill->rows.count == 0 ||
        postponed_take(stream, (Task){cudaGraphNodeTypeMemset, site, .fill = *fill}))
        return cudaSuccess;
    operation_begin_at(stream, OPERATION_COPY, fill->call, site);
    cudaError_t error = fill_run_in_operation(fill);
    operation_end();
    return error;
}

cudaError_t fill_check(const Fill *fill) {
    Rows rows = fill->rows;
    if (rows.bytes == 0 || rows.count == 0)
        return cudaSuccess;
    if (!rows.base)
        return sim_fail_for_null(fill->call, "pointer");
    if (!region_near(rows.base))
        return sim_fail(cudaErrorInvalidValue, fill->call, "The pointer is not a device pointer.");
    if (rows.count > 1 && rows.bytes > rows.pitch)
        return sim_fail(cudaErrorInvalidValue, fill->call,
                        "Rows of %zu bytes do not fit a pitch of %zu bytes.", rows.bytes,
                        rows.pitch);
    return cudaSuccess;
}

/* A word of four equal bytes, such as 0x7f7f7f7f, does come out as it was written. */
static void check_value(int value) {
    uint8_t byte = (uint8_t)value;
    if (value == byte || value == (int8_t)byte || (uint32_t)value == byte * 0x01010101U)
        return;
    WireFinding draft = draft_here(PROBLEM_FILL_IS_NO_BYTE, ROLE_RUNNING);
    draft.numbers[0] = value;
    draft.numbers[1] = byte;
    report_once(&draft);
}

void __cudaFillWithReal(double value) {
    if (value == 0)
        return;
    WireFinding draft = draft_here(PROBLEM_FILL_IS_REAL, ROLE_RUNNING);
    finding_text(&draft, 0, "%g", value);
    report_once(&draft);
}

static cudaError_t perform(Rows rows, int value, bool is_async, cudaStream_t handle,
                           const char *call) {
    REQUIRE_LIVE_CONTEXT();
    Stream *stream = stream_find(handle, call);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    check_value(value);
    Task task = {cudaGraphNodeTypeMemset, site_here(), .fill = {call, rows, (uint8_t)value, 1}};
    cudaError_t error = fill_check(&task.fill);
    if (error || (error = task_submit(stream, task)))
        return error;
    const Region *region = rows.bytes && rows.count ? region_near(rows.base) : NULL;
    if (!is_async && region && region->is_mapped)
        stream_wait(stream);
    return cudaSuccess;
}

cudaError_t cudaMemset(void *pointer, int value, size_t bytes) {
    return perform((Rows){pointer, bytes, 1, 0}, value, false, NULL, __func__);
}

cudaError_t cudaMemsetAsync(void *pointer, int value, size_t bytes, cudaStream_t stream) {
    return perform((Rows){pointer, bytes, 1, 0}, value, true, stream, __func__);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int value, size_t width_bytes,
                         size_t height) {
    return perform((Rows){pointer, width_bytes, height, pitch}, value, false, NULL, __func__);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int value, size_t width_bytes,
                              size_t height, cudaStream_t stream) {
    return perform((Rows){pointer, width_bytes, height, pitch}, value, true, stream, __func__);
}

cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int value, cudaExtent extent) {
    cudaError_t error = cudaSuccess;
    for (size_t slice = 0; slice < extent.depth && error == cudaSuccess; slice++) {
        Rows rows = {(char *)pointer.ptr + slice * pointer.ysize * pointer.pitch, extent.width,
                     extent.height, pointer.pitch};
        error = perform(rows, value, false, NULL, __func__);
    }
    return error;
}
