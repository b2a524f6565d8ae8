#include "runtime/stream.h"

#include "runtime/capture.h"
#include "runtime/context.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/host_access.h"
#include "runtime/host_work.h"
#include "runtime/output.h"
#include "runtime/postponed.h"
#include "runtime/site.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

enum { GREATEST_PRIORITY = -5, QUERIES_UNTIL_READY = 8 };

/* It is defined if a file was built with --default-stream per-thread. */
extern char __cudaPerThreadStreams[] __attribute__((weak));

static struct {
    Stream *legacy;
    /* Blocking streams and the legacy stream wait for each other. This covers the former's work. */
    QueueClock blocking_work;
    QueueClock all_work;
} devices[SIM_MOST_DEVICES];

static _Thread_local Stream *per_thread[SIM_MOST_DEVICES];
static Stream *created;
static Stream *busy;

void host_waits_for(const QueueClock *clock) {
    postponed_on_wait();
    queues_wait(clock);
    output_release();
}

/* The work has run already, but on a GPU it might not have. So only a program that keeps asking
 * is told that it is done, and one that takes a single query for a wait gets no order from it. */
cudaError_t host_queries(const QueueClock *clock, unsigned *queries) {
    if (!queues_have_waited(clock) && ++*queries < QUERIES_UNTIL_READY)
        return cudaErrorNotReady;
    host_waits_for(clock);
    return cudaSuccess;
}

Stream *stream_new(unsigned flags) {
    Stream *stream = zeroed(1, sizeof *stream);
    *stream = (Stream){.flags = flags, .device = current_device};
    queue_open(&stream->queue);
    return stream;
}

void stream_free(Stream *stream) {
    queue_close(&stream->queue);
    free(stream);
}

static Stream *default_stream(bool is_legacy) {
    Stream **stream = is_legacy ? &devices[current_device].legacy : &per_thread[current_device];
    if (!*stream)
        (*stream = stream_new(cudaStreamDefault))->is_legacy = is_legacy;
    return *stream;
}

Stream *stream_find(cudaStream_t handle, const char *call) {
    if (!handle || handle == cudaStreamLegacy || handle == cudaStreamPerThread)
        return default_stream(handle ? handle == cudaStreamLegacy : !__cudaPerThreadStreams);
    for (Stream *stream = created; stream; stream = stream->next)
        if (stream == handle)
            return stream;
    sim_fail(cudaErrorInvalidResourceHandle, call,
             "The stream was never created, or has been destroyed.");
    return NULL;
}

static bool is_blocking(const Stream *stream) {
    return !stream->is_legacy && !(stream->flags & cudaStreamNonBlocking);
}

QueueClock *stream_clock(Stream *stream) {
    const Stream *legacy = devices[stream->device].legacy;
    if (stream->is_legacy)
        queue_clock_join(&stream->queue.clock, &devices[stream->device].blocking_work);
    else if (is_blocking(stream) && legacy)
        queue_clock_join(&stream->queue.clock, &legacy->queue.clock);
    return &stream->queue.clock;
}

void stream_take_turn(Stream *stream) {
    stream->queries = 0;
    queue_clock_join(&devices[stream->device].all_work, &stream->queue.clock);
    if (!is_blocking(stream))
        return;
    queue_clock_join(&devices[stream->device].blocking_work, &stream->queue.clock);
    if (devices[stream->device].legacy)
        devices[stream->device].legacy->queries = 0;
}

/* Waiting for a created stream says nothing of the legacy stream's later work. */
static const QueueClock *work_of(Stream *stream) {
    return stream->is_legacy ? stream_clock(stream) : &stream->queue.clock;
}

void stream_wait(Stream *stream) {
    host_waits_for(work_of(stream));
}

void operation_begin(Stream *stream, WireOperation operation) {
    postponed_run();
    host_forget_quiet_regions();
    stream_clock(stream);
    queue_begin(&stream->queue, operation);
    busy = stream;
    context.running_device = stream->device;
    context.wire->latest_operation = operation.site;
    if (context.wire->in_graded_call || context.wire->is_counted)
        work_begin_operation(&context.work);
    if (operation.kind != OPERATION_COPY)
        host_work_on_more_work();
}

void operation_begin_at(Stream *stream, OperationKind kind, const char *call, SiteId site) {
    WireOperation operation = {.kind = kind, .site = site};
    snprintf(operation.name, sizeof operation.name, "%s", call);
    operation_begin(stream, operation);
}

void operation_end(void) {
    queue_end();
    stream_take_turn(busy);
}

static cudaError_t create(cudaStream_t *handle, unsigned flags, int priority, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    if (!handle || flags > cudaStreamNonBlocking)
        return sim_fail(cudaErrorInvalidValue, call,
                        handle ? "The flags are not a stream's." : "The pointer is null.");
    Stream *stream = stream_new(flags);
    stream->priority = priority > 0                   ? 0
                       : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                      : priority;
    stream->next = created;
    *handle = created = stream;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return create(stream, cudaStreamDefault, 0, __func__);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
    return create(stream, flags, 0, __func__);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
    return create(stream, flags, priority, __func__);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
    const Stream *found = stream_find(stream, __func__);
    if (found)
        *flags = found->flags;
    return found ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
    const Stream *found = stream_find(stream, __func__);
    if (found)
        *priority = found->priority;
    return found ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
    const Stream *found = stream_find(stream, __func__);
    if (found)
        *device = found->device;
    return found ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

/* The memory is kept, so that a stale handle never names a newer stream. */
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    REQUIRE_LIVE_CONTEXT();
    Stream **link = &created;
    while (*link && *link != stream)
        link = &(*link)->next;
    if (!*link)
        return sim_fail(cudaErrorInvalidResourceHandle, __func__,
                        "The stream was never created, or has been destroyed already.");
    *link = stream->next;
    queue_close(&stream->queue);
    return cudaSuccess;
}

void streams_destroy_all(void) {
    for (Stream **link = &created; *link;) {
        if ((*link)->device == current_device) {
            queue_close(&(*link)->queue);
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    REQUIRE_LIVE_CONTEXT();
    Stream *found = stream_find(stream, __func__);
    cudaError_t error =
        found ? capture_admits_wait(found, __func__) : cudaErrorInvalidResourceHandle;
    if (found && !error)
        stream_wait(found);
    return error;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    REQUIRE_LIVE_CONTEXT();
    Stream *found = stream_find(stream, __func__);
    cudaError_t error =
        found ? capture_admits_wait(found, __func__) : cudaErrorInvalidResourceHandle;
    return found && !error ? host_queries(work_of(found), &found->queries) : error;
}

cudaError_t cudaDeviceSynchronize(void) {
    cudaError_t error = error_enter_wait();
    host_waits_for(&devices[current_device].all_work);
    return error ? error : capture_admits_wait(NULL, __func__);
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *user_data) {
    REQUIRE_LIVE_CONTEXT();
    Stream *found = stream_find(stream, __func__);
    Task task = {cudaGraphNodeTypeHost, site_here(), .callback = {function, user_data}};
    return found ? task_submit(found, task) : cudaErrorInvalidResourceHandle;
}

typedef struct {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *user_data;
} StreamCallback;

static void call_back(void *data) {
    const StreamCallback *callback = data;
    callback->function(callback->stream, cudaSuccess, callback->user_data);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *user_data, unsigned flags) {
    REQUIRE_LIVE_CONTEXT();
    if (flags)
        return sim_fail(cudaErrorInvalidValue, __func__, "The flags must be 0.");
    Stream *found = stream_find(stream, __func__);
    cudaError_t error =
        found ? capture_admits_wait(found, __func__) : cudaErrorInvalidResourceHandle;
    return error ? error
                 : cudaLaunchHostFunc(stream, call_back,
                                      &(StreamCallback){callback, stream, user_data});
}
