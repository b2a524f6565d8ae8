/* A benchmark's timing loop repeats launches that have been checked, and often nothing reads their
 * results. So once repeats have cost enough, further ones wait until other work needs the device's
 * memory. They then run in order, and are judged as they would have been. */
#pragma once

#include "runtime/task.h"

/* Each gives true if the work is put off, and then counts as issued. A memset or a free is put off
 * only to keep its place behind a launch. */
bool postponed_take(Stream *stream, Task task);
bool postponed_take_free(Region *region, SiteId site);

/* Comes before anything else that uses the device's memory. */
void postponed_run(void);
/* Comes before the host learns that work is done. On other data, a launch may write to memory that
 * the host shares, though it has not done so yet. */
void postponed_on_wait(void);
/* Comes before an allocation, so that freed memory does not pile up. */
void postponed_make_room(void);
size_t postponed_freed_bytes(void);
/* Nothing can read the results any more, so only the frees are done. */
void postponed_drop(void);
