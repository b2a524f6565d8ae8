#include "runtime/launch.h"

#include "runtime/allocations.h"
#include "runtime/child_launches.h"
#include "runtime/context.h"
#include "runtime/device.h"
#include "runtime/device_calls.h"
#include "runtime/error.h"
#include "runtime/host_clock.h"
#include "runtime/host_work.h"
#include "runtime/postponed.h"
#include "runtime/process.h"
#include "runtime/repeats.h"
#include "runtime/textures.h"

#include <stdio.h>
#include <stdlib.h>

/* No frame of a recursion takes less of a GPU thread's stack. */
enum { SMALLEST_FRAME_BYTES = 16, GRID_WORKSPACE_BYTES = 16 };

WireOperation launch_operation(const KernelLaunch *launch, SiteId site) {
    WireOperation operation = {.kind = OPERATION_KERNEL,
                               .site = site,
                               .grid = {launch->grid.x, launch->grid.y, launch->grid.z},
                               .block = {launch->block.x, launch->block.y, launch->block.z}};
    memcpy(operation.name, launch->kernel->name, sizeof operation.name);
    return operation;
}

void launch_excuse(const KernelLaunch *launch) {
    const Variables *parameters = &launch->kernel->function->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        for (size_t at = 0; at + sizeof(void *) <= parameters->items[i]->bytes;
             at += sizeof(void *)) {
            void *pointer;
            memcpy(&pointer, (char *)launch->arguments[i] + at, sizeof pointer);
            Region *region = region_holding(pointer, 1);
            if (region && region->unwritten_bytes)
                states_fill((Stretch){region, (char *)region->base, region->bytes},
                            STATE_WRITTEN | STATE_DATA);
        }
    }
}

static void keep_counts(const KernelLaunch *asked) {
    Report *report = &context.report;
    unsigned threads = (unsigned)volume_of(running()->block);
    Counters whole = {.resident_warps = (uint64_t)kernel_resident_blocks(
                                            asked->kernel, (int)threads, asked->shared_bytes) *
                                        (round_up(threads, LANES) / LANES)};
    LIST_FOR (line, context.counts.lines) {
        counters_add(report_counters(report, report_site_of(report, line->position)),
                     &line->counters);
        whole.launch_float_operations += line->counters.float_operations;
        whole.launch_sectors += line->counters.global_sectors;
    }
    static bool has_counted_variables;
    whole.bytes_allocated = has_counted_variables ? 0 : allocations_bytes(OWNER_PROGRAM);
    has_counted_variables = true;
    context.counts.lines.count = context.counts.latest = 0;
    counters_add(report_counters(report, running()->site), &whole);
}

static cudaError_t error_for(FaultKind ending) {
    return ending == FAULT_MISALIGNED ? cudaErrorMisalignedAddress
           : ending == FAULT_OUT_OF_BOUNDS || ending == FAULT_USE_AFTER_FREE ||
                   ending == FAULT_STACK_OVERFLOW || ending == FAULT_BAD_TEXTURE
               ? cudaErrorIllegalAddress
               : cudaErrorLaunchFailure;
}

static Region *new_grid_workspace(void) {
    Region *region =
        required(allocation_new(MEMORY_DEVICE, OWNER_PROGRAM, GRID_WORKSPACE_BYTES, 0));
    memset(region->data, 0, region->bytes);
    region_mark_written(region, 0, region->bytes);
    return region;
}

/* False if it did not reach its end. */
static bool run(const KernelLaunch *asked) {
    size_t stack_bytes = 0;
    cudaDeviceGetLimit(&stack_bytes, cudaLimitStackSize);
    Region *workspace = asked->is_cooperative ? new_grid_workspace() : NULL;
    Launch launch = {.program = module_program(context.running_device),
                     .memory = &context.memory,
                     .kernel = asked->kernel->function,
                     .grid = {asked->grid.x, asked->grid.y, asked->grid.z},
                     .block = {asked->block.x, asked->block.y, asked->block.z},
                     .dynamic_shared_bytes = asked->shared_bytes,
                     .arguments = (const void *const *)asked->arguments,
                     .busy_blocks = asked->is_cooperative ? 0 : repeats_busy_blocks(),
                     .seed = context.seed,
                     .recursion_limit = (unsigned)(stack_bytes / SMALLEST_FRAME_BYTES),
                     .stop = &limit_is_pending,
                     .serve = device_calls_serve,
                     .find_texture = textures_find,
                     .grid_workspace = workspace ? workspace->base : 0,
                     .blocks_started = &context.wire->progress.blocks_started,
                     .observers = context_observers()};
    context.faults.has_ended_launch = false;
    barriers_begin_launch(&context.barriers, asked->is_cooperative);
    if (context.debugger)
        debugger_begin_launch(context.debugger, &launch, asked->kernel->name);
    LaunchEnd end = machine_run(&launch);
    if (workspace)
        allocation_free(workspace, 0);
    if (context.wire->is_counted)
        keep_counts(asked);
    if (limit_is_pending) /* which is safe here, as it is not in a signal's handler */
        fflush(stdout);
    if (limit_is_pending ||
        (context.faults.has_ended_launch && context.faults.ending == FAULT_UNSUPPORTED))
        process_stop();
    if (context.barriers.has_failed_launch)
        error_make_sticky(cudaErrorLaunchFailure);
    if (end != LAUNCH_FINISHED) {
        error_make_sticky(error_for(context.faults.ending));
        launch_excuse(asked);
    }
    return end == LAUNCH_FINISHED;
}

void launch_run_in_operation(const KernelLaunch *launch, bool must_watch) {
    WireProgress *progress = &context.wire->progress;
    *progress = (WireProgress){progress->launches + 1, 0, volume_of(running()->grid), true};
    memcpy(progress->kernel, launch->kernel->name, sizeof progress->kernel);
    if (!repeats_would_change_nothing(launch, must_watch))
        repeats_end(run(launch));
    progress->is_in_kernel = false;
}

static void run_as_operation(Stream *stream, const KernelLaunch *launch, SiteId site) {
    operation_begin(stream, launch_operation(launch, site));
    launch_run_in_operation(launch, false);
    operation_end();

    ChildLaunches children = child_launches_take();
    LIST_FOR (child, children) {
        if (!sim_sticky_error() &&
            launch_check(&child->task.launch, child->task.site) == cudaSuccess)
            run_as_operation(stream, &child->task.launch, child->task.site);
        task_release(&child->task);
    }
    free(children.items);
}

cudaError_t launch_run(Stream *stream, const KernelLaunch *launch, SiteId site) {
    if (context.wire->in_graded_call)
        host_work_on_launch(launch->kernel->function, launch->arguments, site);
    if (!postponed_take(stream, (Task){cudaGraphNodeTypeKernel, site, .launch = *launch}))
        run_as_operation(stream, launch, site);
    host_clock_on_launch(stream_clock(stream), site);
    return cudaSuccess;
}
