/* What the stand-ins for cuFFT, cuBLAS and cuRAND ask of the runtime.
 *
 * A library call is device work on a stream. Between begin and end a stand-in declares what it
 * reads, computes, and then declares what it wrote. A false return means that the range is invalid
 * and has been reported: the stand-in must not touch it. */
#pragma once

#include "checkers/wire.h"
#include "runtime/error.h"

#include <stdint.h>

typedef enum { SIM_INTEGERS, SIM_FLOATS, SIM_DOUBLES } SimNumbers;

typedef struct {
    const void *base;
    size_t element_bytes;
    size_t run_elements; /* contiguous elements in each run */
    size_t runs;
    size_t run_stride; /* elements from the start of one run to the next */
    SimNumbers numbers;
} SimRange;

/* What a library was asked for in advance, and where. */
typedef struct Plan {
    SiteId site;
    char words[WIRE_TEXT_BYTES];
} Plan;

/* A finding about the call's ranges shows its `plan`, unless that is NULL. */
void sim_library_begin(const char *call, cudaStream_t stream, const Plan *plan);
bool sim_library_read(const SimRange *range);
bool sim_library_may_write(const SimRange *range);
void sim_library_wrote(const SimRange *range);
/* The call has failed, so that the use of this output needs no finding of its own. */
void sim_library_excuse(const SimRange *range);
/* The call overwrote the range with scratch values, as a complex-to-real FFT does its input. */
void sim_library_clobbered(const SimRange *range);
/* `host_waits`: the call returns a result to the host, so it waits for its stream. */
void sim_library_end(bool host_waits);

/* Where the bytes at a pointer of the program's are kept. One that is not the device's stays. */
void *sim_library_reach(const void *pointer);
#define REACH(pointer) ((__typeof__(&*(pointer)))sim_library_reach(pointer))
/* Checks a call's use of host memory, as though its caller had made it. */
void sim_library_on_host(const void *address, size_t bytes, bool writes);
void sim_library_remark(Remark remark);
