/* Memory that kernels can reach, other than each thread's own.
 *
 * Device addresses are not the host's. Each region lies alone in a window of its own, so a wild
 * index lands in nothing, and no address space is reserved. */
#pragma once

#include "machine/value.h"
#include "ptx/module.h"

#include <string.h>

/* The top bits of a generic address say which space it is in. */
#define LOCAL_WINDOW (1ULL << 60)
#define SHARED_WINDOW (2ULL << 60)
#define FUNCTION_WINDOW (3ULL << 60)
#define DEVICE_WINDOW (4ULL << 60)
enum { SPACE_WINDOW_BITS = 60, REGION_WINDOW_BITS = 38, SHARED_REGION_WINDOW_BITS = 20 };

typedef struct Region {
    Space space;
    size_t id;     /* no two regions that exist at once have the same */
    uint64_t base; /* its generic address */
    size_t bytes;
    uint8_t *data;            /* NULL once it is freed */
    const Variable *variable; /* NULL for an allocation */
    uint8_t *written;         /* a bit for each byte */
    size_t unwritten_bytes;
    /* The origin of the latest unwritten value that was stored here, and a bit for each byte that
     * such a value has reached; NULL until one has. */
    const Op *spoiled_by;
    uint8_t *spoiled;
    /* Of memory that the host shares, whose base is its data: how far an address may have strayed
     * from it. Libraries write there unseen, so a byte is unwritten only while its poison lasts. */
    bool is_mapped;
    size_t margin;
    void *owner; /* for whoever allocated it */
} Region;

typedef struct {
    LIST(Region *) regions; /* by id */
    LIST(Region *) mapped;  /* by base; none overlaps another */
    LIST(Region *) spare_shared;
} Memory;

/* It starts unwritten. NULL if the host has no room. */
Region *memory_allocate(Memory *memory, Space space, size_t bytes);
/* Makes a region of memory that the caller owns, and that the host reaches at the same address. It
 * starts unwritten, with poison in place of what it held. It hides any released region that it
 * overlaps. */
Region *memory_map(Memory *memory, void *data, size_t bytes, size_t margin);
/* Fills it with a word that is a NaN and no likely integer; `data` is at `offset` in its region.
 * New regions of up to 64 MB start so, which shows in the results of a program that uses them. */
void poison_fill(uint8_t *data, size_t offset, size_t bytes);
/* Whether that byte is written, counting the loss of its poison in a mapped region. */
bool region_is_written(const Region *region, size_t offset);
/* Sets the state of a range, which is then not spoiled. Both are fast for long ranges. */
void region_mark_written(Region *region, size_t offset, size_t bytes);
void region_mark_unwritten(Region *region, size_t offset, size_t bytes);
/* Records that an unwritten value was stored in a range. */
void region_spoil(Region *region, size_t offset, size_t bytes, const Op *origin);
/* Its address is never used again, so that a later access can be told from a stray one. */
void region_release(Region *region);
/* A block has its own copy of each shared variable, for as long as it runs. */
Region *memory_lend_shared(Memory *memory, uint64_t base, size_t bytes);
void memory_return_shared(Memory *memory, Region *region);
void memory_clear(Memory *memory);
Region *memory_mapped_near(const Memory *memory, uint64_t address);

/* The region, released or not, in whose window or margin an address is, or NULL. */
static inline Region *memory_region_near(const Memory *memory, uint64_t address) {
    uint64_t id = (address - DEVICE_WINDOW) >> REGION_WINDOW_BITS;
    if (id >= memory->regions.count)
        return memory_mapped_near(memory, address);
    Region *region = memory->regions.items[id];
    return region->space != SHARED && !region->is_mapped ? region : NULL;
}

/* For up to 32 bytes, a bit for each that is unwritten. */
INLINE uint32_t region_unwritten(const Region *region, size_t offset, unsigned bytes) {
    uint64_t word;
    memcpy(&word, region->written + offset / 8, sizeof word);
    return (uint32_t)(~word >> offset % 8 & ((1ULL << bytes) - 1));
}

/* The same for the bytes that an unwritten value has reached. */
INLINE uint32_t region_spoiled(const Region *region, size_t offset, unsigned bytes) {
    uint64_t word = 0;
    if (region->spoiled)
        memcpy(&word, region->spoiled + offset / 8, sizeof word);
    return (uint32_t)(word >> offset % 8 & ((1ULL << bytes) - 1));
}

static inline bool region_is_spoiled(const Region *region, size_t offset) {
    return region_spoiled(region, offset, 1);
}

/* Within the shared space. Index 0 is the dynamic shared memory, which all extern arrays share. */
static inline uint32_t shared_address(size_t index) {
    return (uint32_t)((2 * index + 3) << (SHARED_REGION_WINDOW_BITS - 1));
}
