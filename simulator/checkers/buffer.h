/* What is known of a region besides its bytes. */
#pragma once

#include "checkers/wire.h"
#include "machine/memory.h"
#include "machine/op.h"

typedef enum {
    OWNER_PROGRAM, /* a variable */
    OWNER_RUNTIME, /* cudaMalloc and its kin */
    OWNER_KERNEL,  /* malloc in a kernel */
    OWNER_HOST,    /* cudaHostRegister, or memory that only the host can reach */
} Owner;

typedef struct {
    MemoryKind kind;
    Owner owner;
    char name[WIRE_NAME_BYTES];
    WireVariable holder;
    size_t element_bytes, pitch; /* 0 if unknown */
    SiteId allocated_at, freed_at;
    SiteId written_at;          /* by the latest write, unless that was a kernel's: */
    const Op *written_by;       /* then this is set */
    bool is_argument;           /* of a graded call */
    bool is_from_pool;          /* cudaMallocAsync */
    bool is_from_graph;         /* it keeps its address for every launch, so it is never released */
    bool is_used_by_graph;      /* between its allocation and its free */
    const uint8_t *pool_access; /* by device, whether its pool lets that one in; or NULL */
    bool is_being_freed;        /* once the postponed work before that has run */
    int device;
    uint64_t digest, digested_at, latest_fill; /* see runtime/repeats.c; 0 if there is none */
    uint8_t *marks; /* in a graded call, for each byte; NULL while all are data */
} Buffer;

/* NULL for shared memory and a kernel's parameters. */
static inline Buffer *buffer_of(const Region *region) {
    return region->owner;
}
