#include "runtime/child_launches.h"

#include "runtime/allocations.h"
#include "runtime/context.h"
#include "runtime/device_calls.h"
#include "runtime/states.h"

#include <stdlib.h>

#define PREFIX "__cudaCDP2"
enum { TAIL_STREAM = 3, CREATED_STREAM = 16 };

/* A thread gets a buffer, stores the arguments in it, and then launches. */
typedef struct {
    Region *buffer;
    KernelLaunch launch;
} Prepared;

static LIST(Prepared) prepared;
static ChildLaunches asked;

static dim3 extent_in(const Call *call, size_t argument) {
    return (dim3){call_argument_word(call, argument, 0), call_argument_word(call, argument, 1),
                  call_argument_word(call, argument, 2)};
}

/* Gives the bytes that they take. With a `buffer`, it points each argument into that. */
static size_t lay_out_arguments(const KernelLaunch *launch, uint8_t *buffer) {
    const Variables *parameters = &launch->kernel->function->parameters;
    size_t bytes = 0;
    for (size_t i = 0; i < parameters->count; i++) {
        bytes = round_up(bytes, parameters->items[i]->alignment);
        if (buffer)
            launch->arguments[i] = buffer + bytes;
        bytes += parameters->items[i]->bytes;
    }
    return bytes;
}

static void serve_buffer(Call *call, SiteId site) {
    KernelLaunch launch = {module_kernel_at(call->arguments[0]), extent_in(call, 1),
                           extent_in(call, 2), (uint32_t)call->arguments[3]};
    Region *buffer = launch.kernel ? allocation_new(MEMORY_DEVICE, OWNER_PROGRAM,
                                                    lay_out_arguments(&launch, NULL) + 1, site)
                                   : NULL;
    if (buffer)
        *LIST_ADD(prepared) = (Prepared){buffer, launch};
    call->result = buffer ? buffer->base : 0;
}

static void serve_launch(Call *call, SiteId site) {
    call->result = cudaErrorInvalidValue;
    for (size_t i = prepared.count; i-- > 0 && call->result;) {
        Prepared *one = &prepared.items[i];
        if (one->buffer->base != call->arguments[0])
            continue;
        Task task = {cudaGraphNodeTypeKernel, site, .launch = one->launch};
        task.launch.arguments =
            zeroed(one->launch.kernel->function->parameters.count, sizeof(void *));
        lay_out_arguments(&task.launch, one->buffer->data);
        *LIST_ADD(asked) = (ChildLaunch){task_keep(task), call->arguments[1] == TAIL_STREAM};
        free(task.launch.arguments);
        call->result = cudaSuccess;
    }
}

ChildLaunches child_launches_take(void) {
    LIST_FOR (one, prepared)
        allocation_free(one->buffer, 0);
    prepared.count = 0;
    ChildLaunches ordered = {0};
    for (int tails = false; tails <= true; tails++)
        LIST_FOR (child, asked)
            if (child->is_tail == tails)
                *LIST_ADD(ordered) = *child;
    asked.count = 0;
    return ordered;
}

static void give(Call *call, uint64_t value, size_t bytes) {
    call_write(call, call->arguments[0], &value, bytes);
}

bool child_launches_is_call(const char *function) {
    return strncmp(function, PREFIX, strlen(PREFIX)) == 0;
}

CallEnd child_launches_serve(Call *call) {
    enum { BUFFER, LAUNCH, LAUNCH_PER_THREAD, NEW_STREAM, NEW_EVENT, MALLOC, FREE, DEVICE };
    if (!child_launches_is_call(call->name))
        return CALL_IS_UNKNOWN;
    const char *name = call->name + strlen(PREFIX);
    /* Since children run in the order of their launch, the rest have nothing to do. */
    int which = word_index("GetParameterBufferV2 LaunchDeviceV2 LaunchDeviceV2_ptsz "
                           "StreamCreateWithFlags EventCreateWithFlags Malloc Free GetDevice "
                           "StreamDestroy StreamWaitEvent EventRecord EventDestroy GetLastError "
                           "PeekAtLastError",
                           name, strlen(name));
    SiteId site = report_thread(&context.report, call->op, call->thread).site;
    if (which == BUFFER) {
        serve_buffer(call, site);
    } else if (which == LAUNCH || which == LAUNCH_PER_THREAD) {
        serve_launch(call, site);
    } else if (which == NEW_STREAM || which == NEW_EVENT) {
        give(call, CREATED_STREAM, sizeof(cudaStream_t));
    } else if (which == MALLOC) {
        uint64_t address = device_malloc(call, call->arguments[1]);
        give(call, address, sizeof address);
        call->result = address ? cudaSuccess : cudaErrorMemoryAllocation;
    } else if (which == FREE) {
        device_free(call);
    } else if (which == DEVICE) {
        give(call, (uint64_t)context.running_device, sizeof(int));
    }
    return which < 0 ? CALL_IS_UNKNOWN : CALL_RETURNS;
}
