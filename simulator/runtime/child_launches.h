/* Launches inside a kernel (dynamic parallelism). They run after their parent, one at a time, which
 * is one of the orders that a GPU may choose. */
#pragma once

#include "machine/machine.h"
#include "runtime/task.h"

typedef struct {
    Task task;
    bool is_tail; /* it must follow all the others */
} ChildLaunch;

typedef LIST(ChildLaunch) ChildLaunches;

bool child_launches_is_call(const char *function);
/* Serves the device runtime's calls. CALL_IS_UNKNOWN for any other. */
CallEnd child_launches_serve(Call *call);
/* Those that the latest kernel asked for, in the order in which to run them. */
ChildLaunches child_launches_take(void);
