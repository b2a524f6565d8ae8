/* What the compiler puts before each load and store of host code, in place of AddressSanitizer's,
 * and the C library functions that link.flags sends here. */
#include "runtime/context.h"
#include "runtime/host_access.h"
#include "runtime/host_work.h"
#include "runtime/threads.h"

#include <stdio.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* Beside fresh memory from malloc, the usual access is still to an element that is written, or the
 * first store to one. */
INLINE bool is_dealt_with(uintptr_t address, size_t bytes, bool writes) {
    if (writes && host_store_is_awaited)
        return false;
    if (__builtin_expect(shadow_is_plain(address), true))
        return true;
    Granule *granule = shadow_granule(address);
    if (threads_exist || address >> ADDRESS_BITS)
        return false;
    if (granule->watches)
        return host_access_is_quiet(address, bytes);
    if (bytes > sizeof(uint64_t) || address % bytes)
        return false;
    uint8_t *kept = granule->states + address % GRANULE_BYTES;
    uint64_t states = 0, each_byte = UINT64_MAX / UINT8_MAX >> (64 - 8 * bytes) % 64;
    memcpy(&states, kept, bytes);
    if (states == each_byte * STATE_WRITTEN)
        return true;
    if (!writes || states != each_byte * STATE_FRESH_HEAP || granule->states == shadow_fresh ||
        granule->unusual == bytes)
        return false;
    memset(kept, STATE_WRITTEN, bytes);
    granule->unusual -= bytes;
    return true;
}

/* It has the frame that a hook is spared. */
static __attribute__((noinline)) void check_element(const void *address, size_t bytes,
                                                    bool writes) {
    HOLD_RUNTIME;
    host_access(address, bytes, writes, THIS_FRAME);
}

#define HOOK(name, bytes, writes)                                                                  \
    void __asan_##name##bytes(const void *address) {                                               \
        if (!is_dealt_with((uintptr_t)address, bytes, writes))                                     \
            check_element(address, bytes, writes);                                                 \
    }
#define HOOKS(bytes) HOOK(load, bytes, false) HOOK(store, bytes, true)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

void __asan_loadN(const void *address, size_t bytes) {
    check_element(address, bytes, false);
}

void __asan_storeN(const void *address, size_t bytes) {
    check_element(address, bytes, true);
}

void __asan_handle_no_return(void) {}

void __asan_before_dynamic_init(UNUSED const char *file) {}

void __asan_after_dynamic_init(void) {}

static bool is_plain(const void *address, size_t bytes) {
    return !context.wire || bytes == 0 ||
           (bytes <= GRANULE_BYTES && shadow_is_plain((uintptr_t)address) &&
            shadow_is_plain((uintptr_t)address + bytes - 1));
}

void *__wrap_memmove(void *to, const void *from, size_t bytes) {
    /* A copy of one number is a load and a store. */
    enum { NUMBER_BYTES = 8 };
    if (is_plain(to, bytes) && is_plain(from, bytes))
        return memmove(to, from, bytes);
    HOLD_RUNTIME;
    Stretch source = host_access_range(from, bytes, false, THIS_FRAME);
    Stretch target = host_access_range(to, bytes, true, THIS_FRAME);
    if (!source.bytes || !target.bytes)
        return memmove(to, from, bytes);
    bool was_written =
        states_move(target, source, source.region || target.region ? site_here() : 0);
    if (target.region && buffer_of(target.region)->kind == MEMORY_MANAGED)
        host_work_on_more_work();
    if (bytes <= NUMBER_BYTES && was_written) {
        host_access(from, bytes, false, THIS_FRAME);
        states_fill(target, STATE_WRITTEN);
    }
    return to;
}

static void check_range(const void *address, size_t bytes, bool writes, const HostFrame *hook) {
    if (is_plain(address, bytes))
        return;
    HOLD_RUNTIME;
    Stretch stretch = host_access_range(address, bytes, writes, hook);
    if (writes)
        states_fill(stretch, STATE_WRITTEN);
}

void *__wrap_memset(void *to, int value, size_t bytes) {
    check_range(to, bytes, true, THIS_FRAME);
    return memset(to, value, bytes);
}

__typeof__(__wrap_memmove) __wrap_memcpy __attribute__((alias("__wrap_memmove")));

size_t __wrap_fread(void *to, size_t size, size_t count, FILE *file) {
    check_range(to, size * count, true, THIS_FRAME);
    return fread(to, size, count, file);
}

size_t __wrap_fwrite(const void *from, size_t size, size_t count, FILE *file) {
    check_range(from, size * count, false, THIS_FRAME);
    return fwrite(from, size, count, file);
}

/* The result depends on the first bytes that differ, so that is where a value is used. */
int __wrap_memcmp(const void *left, const void *right, size_t bytes) {
    if (is_plain(left, bytes) && is_plain(right, bytes))
        return memcmp(left, right, bytes);
    HOLD_RUNTIME;
    host_access_range(left, bytes, false, THIS_FRAME);
    host_access_range(right, bytes, false, THIS_FRAME);
    int order = memcmp(left, right, bytes);
    const char *a = left, *b = right;
    while (order != 0 && *a == *b)
        a++, b++;
    host_access(a, 1, false, THIS_FRAME);
    host_access(b, 1, false, THIS_FRAME);
    return order;
}
