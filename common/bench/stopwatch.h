/* Times everything that the host and the device do between two moments.
 *
 * The host's clock would add the microseconds that the host takes to notice an idle device, which
 * weigh on a short kernel. Events use the device's clock, but they do not wait for non-blocking
 * streams. So the events time what they can, and the host's clock times what is left. */
#pragma once

#include "../harness/call.h"

#include <time.h>

typedef struct {
    cudaEvent_t started, stopped;
    double host_started;
} Stopwatch;

static inline double host_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline void stopwatch_create(Stopwatch *watch) {
    require_cuda(cudaEventCreate(&watch->started), "make a stopwatch");
    require_cuda(cudaEventCreate(&watch->stopped), "make a stopwatch");
}

static inline void stopwatch_start(Stopwatch *watch) {
    require_cuda(cudaDeviceSynchronize(), "start the stopwatch");
    require_cuda(cudaEventRecord(watch->started, 0), "start the stopwatch");
    watch->host_started = host_seconds();
}

/* Waits for the whole device. An error is the timed work's, so it is returned to be reported. */
static inline cudaError_t stopwatch_stop(const Stopwatch *watch, double *seconds) {
    double on_host = host_seconds() - watch->host_started;
    cudaError_t error = cudaEventRecord(watch->stopped, 0);
    if (error == cudaSuccess)
        error = cudaEventSynchronize(watch->stopped);
    double noticed = host_seconds();
    if (error == cudaSuccess)
        error = cudaDeviceSynchronize();
    double other_streams = host_seconds() - noticed;

    float milliseconds = 0;
    if (error == cudaSuccess)
        error = cudaEventElapsedTime(&milliseconds, watch->started, watch->stopped);
    /* On a device that others use too, the first event can come late and miss the host's work. */
    double on_device = 1e-3 * milliseconds;
    *seconds = (on_device > on_host ? on_device : on_host) + other_streams;
    return error;
}
