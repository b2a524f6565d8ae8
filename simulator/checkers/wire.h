/* The report that a run keeps for the grader. It is a file mapped into the learner's process, so
 * it is complete at every moment, however that process ends. It holds data and no sentences. */
#pragma once

#include "checkers/counters.h"
#include "checkers/problems.h"

#include <harness/tally.h>
#include <stdbool.h>

/* In the program's environment: the file, the seed that orders threads, a moment to stop at, and
 * the number of devices. */
#define WIRE_PATH_VARIABLE "BUGLAB_SIM_REPORT"
#define SIM_SEED_VARIABLE "BUGLAB_SIM_SEED"
#define SIM_STOP_VARIABLE "BUGLAB_SIM_STOP"
#define SIM_DEVICES_VARIABLE "BUGLAB_SIM_DEVICES"
/* Every program that holds the simulator has this section, which holds WIRE_VERSION. */
#define SIM_VERSION_SECTION ".buglab"

enum {
    WIRE_VERSION = 6,
    SIM_MOST_DEVICES = 8,
    WIRE_STACK_DEPTH = 48, /* enough to get out of Thrust */
    WIRE_MAX_SITES = 1 << 13,
    WIRE_MAX_FILES = 128,
    WIRE_MAX_LINES = 2048,
    WIRE_MAX_FINDINGS = 128,
    WIRE_MAX_PLACES = 5,
    WIRE_MAX_RANGES = 512,
    WIRE_MAX_SAMPLES = 32,
    WIRE_LANES = 32,
    WIRE_NAME_BYTES = 64,
    WIRE_TEXT_BYTES = 200,
    WIRE_PATH_BYTES = 1024,
};

/* A place in the program, as an index into Wire.sites; 0 is none. */
typedef uint32_t SiteId;

typedef struct {
    uint32_t returns[WIRE_STACK_DEPTH]; /* of host code, innermost first; it is not relocated */
    uint32_t file, line;                /* of device code; `file` indexes Wire.files */
} WireSite;

typedef enum {
    OPERATION_NONE, /* the host runs */
    OPERATION_KERNEL,
    OPERATION_COPY,
    OPERATION_LIBRARY,
    OPERATION_CALLBACK
} OperationKind;

/* A piece of work on a stream. */
typedef struct {
    OperationKind kind;
    SiteId site;
    uint64_t number; /* from 1, in the order of the program's calls */
    uint32_t grid[3], block[3];
    char name[WIRE_NAME_BYTES];
} WireOperation;

/* As DWARF numbers them. */
#ifdef __aarch64__
enum { FRAME_POINTER_REGISTER = 29, STACK_POINTER_REGISTER = 31 };
#else
enum { FRAME_POINTER_REGISTER = 6, STACK_POINTER_REGISTER = 7 };
#endif

/* Enough for the grader to find a host variable in the debugging information. */
typedef struct {
    uint32_t frame_return; /* a return address in the function that owns it; 0 for a static */
    int64_t at;            /* its offset from that function's frame pointer, or its address */
    int64_t above_stack;   /* from its stack pointer */
    int64_t above_caller;  /* and from its caller's, as GCC counts */
} WireVariable;

typedef enum {
    MEMORY_DEVICE,
    MEMORY_CONSTANT,
    MEMORY_SHARED,
    MEMORY_LOCAL,
    MEMORY_MANAGED,
    MEMORY_PINNED,
    MEMORY_PAGEABLE,
    MEMORY_KIND_COUNT
} MemoryKind;

typedef struct {
    uint64_t id; /* 0: the finding concerns no buffer */
    MemoryKind kind;
    char name[WIRE_NAME_BYTES];
    char part[WIRE_NAME_BYTES]; /* the element or member, where its type is known */
    WireVariable holder;        /* without a name: the pointer that was given its address */
    SiteId allocated_at;
    uint64_t bytes, element_bytes, pitch;
    int64_t offset;
    uint64_t access_bytes;
} WireBuffer;

typedef struct {
    SiteId site;
    Role role;
    WireOperation operation;
    uint64_t block; /* both count x fastest */
    uint32_t thread;
} WirePlace;

typedef struct {
    Problem problem;
    uint32_t place_count;
    uint64_t count;
    uint64_t moment;         /* the same in every run of one program with one seed and input */
    WireOperation operation; /* that was running at that moment */
    WireBuffer buffer;
    int64_t numbers[3];
    char texts[2][WIRE_TEXT_BYTES];
    WirePlace places[WIRE_MAX_PLACES];
} WireFinding;

/* Bytes that a copy touched in a host variable, whose size only the grader knows. */
typedef struct {
    WireVariable start;
    uint64_t bytes;
    WireOperation operation;
    bool writes;
} WireRange;

typedef struct {
    uint64_t amount;
    SiteId site; /* the latest that added to it */
} WireTally;

typedef struct {
    SiteId site;
    Counters counters;
} WireLine;

/* One request of a warp. */
typedef struct {
    WireFinding first_lane; /* only its place and buffer mean anything */
    uint32_t lanes, cost;   /* in sectors or passes */
    uint64_t offsets[WIRE_LANES];
} WireSample;

/* The grader reads this while the program runs. */
typedef struct {
    uint64_t launches, blocks_started, blocks; /* the last two are of the latest launch */
    bool is_in_kernel;
    char kernel[WIRE_NAME_BYTES];
} WireProgress;

typedef struct {
    /* Set by the grader. */
    uint32_t version;
    bool is_counted; /* run the optimised kernels for their counts, and look for no races */
    bool is_sampled;
    /* Set by the run. */
    bool started, stopped, in_graded_call;
    bool remarks[REMARK_COUNT];
    uint32_t finding_count, range_count, line_count, sample_count, file_count, site_count;
    SiteId latest_operation; /* for when it is killed before it can give its position */
    WireProgress progress;
    WireTally tallies[TALLY_COUNT];
    WireFinding position, first_non_finite; /* each has a count of 0 until it is set */
    WireFinding findings[WIRE_MAX_FINDINGS];
    WireRange ranges[WIRE_MAX_RANGES];
    WireSample samples[WIRE_MAX_SAMPLES];
    WireLine lines[WIRE_MAX_LINES];
    char files[WIRE_MAX_FILES][WIRE_PATH_BYTES];
    WireSite sites[WIRE_MAX_SITES];
} Wire;
