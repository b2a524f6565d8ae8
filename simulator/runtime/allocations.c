#include "runtime/allocations.h"

#include "runtime/context.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/host_access.h"
#include "runtime/states.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NARROWEST_MARGIN = 16 << 10, WIDEST_MARGIN = 16 << 20, QUARANTINE_BYTES = 256 << 20 };

static size_t live_bytes[OWNER_HOST + 1];

/* Freed memory that the host shares stays mapped, so that a later use of it is seen. */
static LIST(const Region *) quarantine;
static size_t quarantined_bytes;

Buffer *allocation_describe(Region *region, MemoryKind kind, Owner owner, SiteId site) {
    Buffer *buffer = region->owner = zeroed(1, sizeof *buffer);
    *buffer = (Buffer){.kind = kind,
                       .owner = owner,
                       .allocated_at = site,
                       .device = running()->kind == OPERATION_KERNEL ? context.running_device
                                                                     : current_device};
    live_bytes[owner] += kind == MEMORY_PINNED ? 0 : region->bytes;
    return buffer;
}

static char *take_from_quarantine(size_t bytes) {
    for (size_t i = 0; quarantined_bytes > QUARANTINE_BYTES && i < quarantine.count; i++) {
        const Region *old = quarantine.items[i];
        if (old->bytes == bytes) {
            memmove(&quarantine.items[i], &quarantine.items[i + 1],
                    (--quarantine.count - i) * sizeof old);
            quarantined_bytes -= bytes + 2 * old->margin;
            return (char *)old->base;
        }
    }
    return NULL;
}

static Region *map_for_both(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t margin = round_up(larger(NARROWEST_MARGIN, smaller(bytes, WIDEST_MARGIN)), page);
    char *base = take_from_quarantine(bytes);
    if (!base) {
        base = mmap(NULL, bytes + 2 * margin, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (base == MAP_FAILED)
            return NULL;
        shadow_watch(base, bytes + 2 * margin, 1);
        base += margin;
    }
    return memory_map(&context.memory, base, bytes, margin);
}

Region *allocation_new(MemoryKind kind, Owner owner, size_t bytes, SiteId site) {
    Region *region = kind == MEMORY_DEVICE ? memory_allocate(&context.memory, GLOBAL, bytes)
                                           : map_for_both(bytes);
    if (!region)
        return NULL;
    allocation_describe(region, kind, owner, site);
    report_counters(&context.report, site)->bytes_allocated += bytes;
    return region;
}

Region *allocation_adopt(void *memory, size_t bytes, SiteId site) {
    char *contents = memcpy(zeroed(bytes, 1), memory, bytes);
    uint8_t *states = zeroed(bytes, 1);
    shadow_load(memory, states, bytes);
    shadow_store(memory, NULL, STATE_WRITTEN, bytes);
    shadow_watch(memory, bytes, 1);
    Region *region = required(memory_map(&context.memory, memory, bytes, 0));
    allocation_describe(region, MEMORY_PINNED, OWNER_HOST, site);
    memcpy(memory, contents, bytes);
    states_store((Stretch){region, memory, bytes}, states);
    free(contents);
    free(states);
    return region;
}

static void hand_back(Region *region) {
    Stretch whole = {region, (char *)region->base, region->bytes};
    uint8_t *states = zeroed(whole.bytes, 1);
    states_load(whole, states);
    shadow_store(whole.address, states, 0, whole.bytes);
    shadow_watch(whole.address, whole.bytes, -1);
    free(states);
}

void allocation_free(Region *region, SiteId site) {
    Buffer *buffer = buffer_of(region);
    host_forget_quiet_regions();
    if (buffer->owner == OWNER_HOST) {
        hand_back(region);
    } else if (region->is_mapped) {
        madvise(region->data, region->bytes, MADV_DONTNEED);
        *LIST_ADD(quarantine) = region;
        quarantined_bytes += region->bytes + 2 * region->margin;
    }
    live_bytes[buffer->owner] -= buffer->kind == MEMORY_PINNED ? 0 : region->bytes;
    buffer->freed_at = site;
    free(buffer->marks);
    buffer->marks = NULL;
    /* A kernel's own threads may still be racing for what it frees. */
    if (running()->kind != OPERATION_KERNEL)
        races_on_release(&context.races, region);
    region_release(region);
}

size_t allocations_bytes(Owner owner) {
    return live_bytes[owner];
}

void allocations_report_leaks(size_t first, bool is_in_call) {
    /* After a fault, every attempt to free has failed. */
    for (size_t id = sim_sticky_error() ? SIZE_MAX : first; id < context.memory.regions.count;
         id++) {
        const Region *region = context.memory.regions.items[id];
        const Buffer *buffer = buffer_of(region);
        if (!buffer || !region->data || buffer->owner == OWNER_PROGRAM ||
            buffer->owner == OWNER_HOST || buffer->is_from_graph)
            continue;
        /* A function may keep a buffer between calls, in a static pointer. */
        if (is_in_call && buffer->holder.at && !buffer->holder.frame_return)
            continue;
        WireFinding draft =
            report_draft(&context.report, is_in_call ? PROBLEM_LEAK_IN_CALL : PROBLEM_LEAK,
                         ROLE_ALLOCATED, (WirePlace){.site = buffer->allocated_at});
        finding_region(&draft, &context.report, region, 0, 0, NULL);
        report_once(&draft);
    }
}
