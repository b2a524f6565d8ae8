#include "machine/memory.h"

#include <harness/case_file.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MOST_REGIONS = 1 << (SPACE_WINDOW_BITS - REGION_WINDOW_BITS),
    MOST_POISONED_BYTES = 64 << 20,
};
static const size_t HALF_WINDOW = (size_t)1 << (REGION_WINDOW_BITS - 1);

/* The bits are read eight bytes at a time. */
static size_t bitmap_bytes(size_t bytes) {
    return bytes / 8 + sizeof(uint64_t);
}

static uint8_t poison_at(size_t offset) {
    return (uint8_t)(UNWRITTEN_WORD >> offset % 4 * 8);
}

VECTORISED void poison_fill(uint8_t *data, size_t offset, size_t bytes) {
    uint32_t word = (uint32_t)(UNWRITTEN_WORD * 0x100000001ULL >> offset % 4 * 8);
    for (size_t i = 0; i < bytes / 4; i++)
        memcpy(data + 4 * i, &word, 4);
    memcpy(data + bytes / 4 * 4, &word, bytes % 4);
}

/* They save page faults in memory that is about to be touched all over. */
static void ask_for_huge_pages(uint8_t *data, size_t bytes) {
    enum { HUGE_PAGE_BYTES = 2 << 20 };
    size_t skipped = -(uintptr_t)data % HUGE_PAGE_BYTES;
    if (bytes >= skipped + HUGE_PAGE_BYTES)
        madvise(data + skipped, (bytes - skipped) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                MADV_HUGEPAGE);
}

/* NULL if there is no room. */
static Region *add_region(Memory *memory, Region fields) {
    if (memory->regions.count == MOST_REGIONS || !fields.data ||
        !(fields.written = calloc(bitmap_bytes(fields.bytes), 1)))
        return NULL;
    fields.id = memory->regions.count;
    fields.unwritten_bytes = fields.bytes;
    if (fields.bytes <= MOST_POISONED_BYTES) {
        ask_for_huge_pages(fields.data, fields.bytes);
        poison_fill(fields.data, 0, fields.bytes);
    }
    Region *region = *LIST_ADD(memory->regions) = zeroed(1, sizeof *region);
    *region = fields;
    return region;
}

Region *memory_allocate(Memory *memory, Space space, size_t bytes) {
    uint8_t *data = bytes <= HALF_WINDOW ? calloc(bytes + 1, 1) : NULL;
    uint64_t base = DEVICE_WINDOW + (2 * memory->regions.count + 1) * HALF_WINDOW;
    Region *region =
        add_region(memory, (Region){.space = space, .base = base, .bytes = bytes, .data = data});
    if (!region)
        free(data);
    return region;
}

/* How many mapped regions begin at or below the address. */
static size_t mapped_up_to(const Memory *memory, uint64_t address) {
    size_t low = 0, high = memory->mapped.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (memory->mapped.items[middle]->base <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Region *memory_map(Memory *memory, void *data, size_t bytes, size_t margin) {
    uint64_t base = (uintptr_t)data;
    Region *region = add_region(memory, (Region){.space = GLOBAL,
                                                 .base = base,
                                                 .bytes = bytes,
                                                 .data = data,
                                                 .is_mapped = true,
                                                 .margin = margin});
    if (!region)
        return NULL;
    Region **all = LIST_RESERVE(memory->mapped, memory->mapped.count + 1);
    size_t end = mapped_up_to(memory, base + bytes - (bytes > 0)), first = end;
    while (first > 0 &&
           (all[first - 1]->base >= base || all[first - 1]->base + all[first - 1]->bytes > base))
        first--;
    memmove(all + first + 1, all + end, (memory->mapped.count - end) * sizeof(Region *));
    memory->mapped.count += first + 1 - end;
    return all[first] = region;
}

void region_release(Region *region) {
    if (!region->is_mapped)
        free(region->data);
    free(region->written);
    free(region->spoiled);
    region->data = region->written = region->spoiled = NULL;
}

Region *memory_lend_shared(Memory *memory, uint64_t base, size_t bytes) {
    Region *region = NULL;
    for (size_t i = memory->spare_shared.count; i-- > 0 && !region;) {
        if (memory->spare_shared.items[i]->bytes == bytes) {
            region = memory->spare_shared.items[i];
            memory->spare_shared.items[i] =
                memory->spare_shared.items[--memory->spare_shared.count];
        }
    }
    region = required(region ? region : memory_allocate(memory, SHARED, bytes));
    region->base = base;
    return region;
}

void memory_return_shared(Memory *memory, Region *region) {
    region_mark_unwritten(region, 0, region->bytes);
    poison_fill(region->data, 0, region->bytes);
    region->spoiled_by = NULL;
    *LIST_ADD(memory->spare_shared) = region;
}

void memory_clear(Memory *memory) {
    LIST_FOR (region, memory->regions) {
        region_release(*region);
        free(*region);
    }
    free(memory->regions.items);
    free(memory->mapped.items);
    free(memory->spare_shared.items);
}

Region *memory_mapped_near(const Memory *memory, uint64_t address) {
    size_t count = mapped_up_to(memory, address);
    Region *below = count > 0 ? memory->mapped.items[count - 1] : NULL;
    Region *above = count < memory->mapped.count ? memory->mapped.items[count] : NULL;
    if (above && above->base - address > above->margin)
        above = NULL;
    if (!below || address - below->base >= below->bytes + below->margin)
        return above;
    bool is_nearer_above = above && address - below->base >= below->bytes &&
                           above->base - address < address - below->base - below->bytes;
    return is_nearer_above ? above : below;
}

bool region_is_written(const Region *region, size_t offset) {
    if (!region_unwritten(region, offset, 1))
        return true;
    for (size_t at = offset & -4; region->is_mapped && at <= (offset | 3) && at < region->bytes;
         at++)
        if (region->data[at] != poison_at(at))
            return true;
    return false;
}

/* Gives how many bits changed. */
INLINE size_t set_bits(uint8_t *bitmap, size_t first, size_t count, bool is_set) {
    size_t changed = 0;
    while (count > 0) {
        size_t room = 64 - first % 8, taken = count < room ? count : room;
        uint64_t word, mask = UINT64_MAX >> (64 - taken) << first % 8;
        memcpy(&word, bitmap + first / 8, sizeof word);
        mask &= is_set ? ~word : word;
        word ^= mask;
        memcpy(bitmap + first / 8, &word, sizeof word);
        changed += __builtin_popcountll(mask);
        first += taken, count -= taken;
    }
    return changed;
}

VECTORISED void region_mark_written(Region *region, size_t offset, size_t bytes) {
    if (region->unwritten_bytes == 0)
        return;
    region->unwritten_bytes -= set_bits(region->written, offset, bytes, true);
    if (region->spoiled)
        set_bits(region->spoiled, offset, bytes, false);
}

VECTORISED void region_mark_unwritten(Region *region, size_t offset, size_t bytes) {
    region->unwritten_bytes += set_bits(region->written, offset, bytes, false);
    if (region->spoiled)
        set_bits(region->spoiled, offset, bytes, false);
}

VECTORISED void region_spoil(Region *region, size_t offset, size_t bytes, const Op *origin) {
    if (!region->spoiled)
        region->spoiled = zeroed(bitmap_bytes(region->bytes), 1);
    region->unwritten_bytes += set_bits(region->written, offset, bytes, false);
    set_bits(region->spoiled, offset, bytes, true);
    region->spoiled_by = origin;
}
