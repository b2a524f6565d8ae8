/* Checks host code's loads and stores, and pointers that are used on the wrong side. */
#pragma once

#include "runtime/site.h"
#include "runtime/states.h"

/* One element. `hook` is the frame of the function that the program called. */
void host_access(const void *address, size_t bytes, bool writes, const HostFrame *hook);
/* For a range that the C library is about to touch: its bounds and order, but not its values. */
Stretch host_access_range(const void *address, size_t bytes, bool writes, const HostFrame *hook);
/* Of the access that is being checked; 0 if there is none. */
SiteId host_access_site(void);

/* The device has been given an address that is in nothing of its own. */
void report_foreign_address(uint64_t address, Role role, WirePlace place);
bool address_is_mapped(const void *address);

/* Pinned or managed regions that the host has used, all written, since the device last had work.
 * The list ends with NULL. */
extern const Region *host_quiet_regions[];
/* For whatever may change that: an operation, a free, or a copy that brings unwritten bytes. */
void host_forget_quiet_regions(void);

/* True if an access is within one of them, and so needs no check and no record. */
INLINE bool host_access_is_quiet(uintptr_t address, size_t bytes) {
    for (const Region *const *known = host_quiet_regions; *known; known++)
        if (address - (*known)->base < (*known)->bytes)
            return bytes <= (*known)->bytes - (address - (*known)->base);
    return false;
}
