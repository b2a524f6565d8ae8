#include "runtime/library.h"

#include "runtime/capture.h"
#include "runtime/context.h"
#include "runtime/host_access.h"
#include "runtime/host_work.h"
#include "runtime/site.h"

static Stream *library_stream;

/* A library's default stream is the legacy one, however the program was built. */
void sim_library_begin(const char *call, cudaStream_t stream, const Plan *plan) {
    error_enter_call();
    library_stream = stream ? stream_find(stream, call) : NULL;
    if (!library_stream)
        library_stream = stream_find(cudaStreamLegacy, call);
    if (library_stream->capture)
        sim_unsupported("%s in a stream that is being captured", call);
    capture_admits_work(library_stream);
    operation_begin_at(library_stream, OPERATION_LIBRARY, call, site_here());
    context.plan = plan;
}

void sim_library_end(bool host_waits) {
    context.plan = NULL;
    operation_end();
    if (host_waits)
        stream_wait(library_stream);
}

static Rows rows_of(const SimRange *range) {
    Rows rows = {(char *)range->base, range->run_elements * range->element_bytes, range->runs,
                 range->run_stride * range->element_bytes};
    if (rows.pitch == rows.bytes || rows.bytes == 0)
        return (Rows){rows.base, rows.bytes * rows.count, rows.bytes && rows.count, 0};
    return rows;
}

static void check_read(Stretch row, size_t element_bytes) {
    UnwrittenElements unwritten = states_find_unwritten(row, element_bytes);
    unwritten_on_examined(&context.unwritten, row.region, 0);
    if (unwritten.count)
        unwritten_on_outside_use(
            &context.unwritten, row.region, (uintptr_t)row.address + unwritten.first, element_bytes,
            unwritten.is_spoiled, report_caller(&context.report, running()->site));
    if (context.wire->in_graded_call)
        host_work_on_device_read(row, running()->site);
}

static bool declare(const SimRange *range, bool writes) {
    Rows rows = rows_of(range);
    Region *region = NULL;
    if (rows.count == 0)
        return true;
    if (sim_sticky_error() != cudaSuccess)
        return false;
    if (!region_near(rows.base)) {
        report_foreign_address((uintptr_t)rows.base, writes ? ROLE_WRITE : ROLE_READ,
                               report_caller(&context.report, running()->site));
        error_make_sticky(cudaErrorIllegalAddress);
        return false;
    }
    if (range_check(rows, writes, &region) != RANGE_VALID || !region)
        return false;
    for (size_t row = 0; row < rows.count; row++) {
        range_touch(rows_at(rows, row, region), writes);
        if (!writes)
            check_read(rows_at(rows, row, region), range->element_bytes);
    }
    return true;
}

bool sim_library_read(const SimRange *range) {
    return declare(range, false);
}

bool sim_library_may_write(const SimRange *range) {
    return declare(range, true);
}

void sim_library_wrote(const SimRange *range) {
    Rows rows = rows_of(range);
    Region *region = rows.count ? region_holding(rows.base, rows_extent(rows)) : NULL;
    for (size_t row = 0; region && row < rows.count; row++) {
        Stretch written = rows_at(rows, row, region);
        states_fill(written, STATE_WRITTEN | STATE_DATA);
        if (range->numbers != SIM_INTEGERS)
            non_finite_on_library_write(&context.non_finite, region, stretch_offset(written),
                                        written.bytes);
    }
}

void sim_library_excuse(const SimRange *range) {
    if (range->runs)
        range_excuse(rows_of(range));
}

void sim_library_clobbered(const SimRange *range) {
    Rows rows = rows_of(range);
    Region *region = rows.count ? region_holding(rows.base, rows_extent(rows)) : NULL;
    for (size_t row = 0; region && row < rows.count; row++) {
        Stretch lost = rows_at(rows, row, region);
        range_touch(lost, true);
        poison_fill(stretch_data(lost), stretch_offset(lost), lost.bytes);
        states_fill(lost, 0);
    }
    if (region)
        unwritten_add_trail(&context.unwritten, (Trail){.to = (uintptr_t)rows.base,
                                                        .bytes = rows_extent(rows),
                                                        .operation = *running(),
                                                        .is_clobbered = true});
}

void *sim_library_reach(const void *pointer) {
    return stretch_data((Stretch){region_holding(pointer, 1), (char *)pointer, 1});
}

void sim_library_on_host(const void *address, size_t bytes, bool writes) {
    host_access(address, bytes, writes, THIS_FRAME);
}

void sim_library_remark(Remark remark) {
    context.wire->remarks[remark] = true;
}
