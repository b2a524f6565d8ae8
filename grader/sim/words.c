#include "sim/words.h"

#define ERROR(kind) FINDING_##kind, false, 0
#define RANKED(kind, rank) FINDING_##kind, false, rank
#define WARNING(kind) FINDING_##kind, true, 0

#define STRAY "out-of-bounds {noun} {context}, "
#define RACE_ON "race {context}, on {element}"
#define UNORDERED "Nothing orders these accesses, so {outcome}."
#define READ_UNWRITTEN "{element} is read {context}, but nothing has written it"
#define REFUSED "the launch of {name}() is refused, so it never runs"
#define ABSENT_LANE "{a} reads a lane that takes no part, {context}"
#define UNDEFINED_AND_USED ", so its value is undefined, and that value is used."
#define HOST_TOUCHES "the host {noun}s {buffer}, which is device memory"
#define ENDS_LAUNCH " A GPU ends the launch here."

// clang-format off
const Words PROBLEM_WORDS[PROBLEM_COUNT] = {
    [PROBLEM_STRAY_ELEMENT] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "at {element}",
        "{buffer} holds {size} of {memory}."},
    [PROBLEM_STRAY_DYNAMIC_SHARED] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "at {element}",
        "{buffer} is dynamic shared memory, of which this launch has {bytes} bytes."},
    [PROBLEM_STRAY_LOCAL] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "at {element}",
        "{buffer} is the thread's own, and holds {size}."},
    [PROBLEM_BELOW_LOCAL] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "at {element}",
        "This goes below the first element of the local array {buffer}."},
    [PROBLEM_STRAY_RANGE] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "on {buffer}",
        "The call {noun}s {0} bytes, but {buffer} is {bytes} bytes of {memory}."},
    [PROBLEM_STRAY_RANGE_FROM_INSIDE] = {RANKED(OUT_OF_BOUNDS, 1), STRAY "on {buffer}",
        "The call {noun}s {0} bytes from byte {offset} on, but {buffer} is {bytes} bytes of "
        "{memory}."},
    [PROBLEM_HOST_VARIABLE_OVERRUN] = {ERROR(OUT_OF_BOUNDS), STRAY "on {buffer}",
        "This {noun}s {0} bytes, but the host variable {buffer} has {bytes} from there on."},
    [PROBLEM_BAD_INDEX] = {ERROR(OUT_OF_BOUNDS), "out-of-bounds index {context}",
        "Index {0} is outside an array of type {a}."},
    [PROBLEM_CONSTANT_WRITE] = {ERROR(OUT_OF_BOUNDS),
        "write to constant memory {context}, at {element}",
        "A kernel may only read a __constant__ variable."},
    [PROBLEM_NULL_POINTER] = {ERROR(OUT_OF_BOUNDS), "{noun} through a null pointer {context}",
        "The address is in no allocation." ENDS_LAUNCH},
    [PROBLEM_WILD_POINTER] = {ERROR(OUT_OF_BOUNDS), "{noun} through a wild pointer {context}",
        "The address is in no allocation." ENDS_LAUNCH},

    [PROBLEM_USE_AFTER_FREE] = {RANKED(USE_AFTER_FREE, 1), "use after free {context}, of {buffer}",
        "The memory had been freed before this {noun}."},
    [PROBLEM_DANGLING_LOCAL] = {ERROR(USE_AFTER_FREE), "use after return {context}, of {buffer}",
        "{buffer} is a local variable of a function that had returned before this {noun}."},
    [PROBLEM_DOUBLE_FREE] = {ERROR(USE_AFTER_FREE), "{buffer} is freed twice", ""},
    [PROBLEM_FREES_ARGUMENT] = {ERROR(USE_AFTER_FREE),
        "this frees {buffer}, which belongs to the caller",
        "The pointer now holds the address that was passed in as {buffer}. The caller goes on to "
        "use that array."},
    [PROBLEM_LEAK] = {WARNING(LEAK), "{buffer} is never freed",
        "Its {bytes} bytes are still allocated when the program ends."},
    [PROBLEM_LEAK_IN_CALL] = {WARNING(LEAK), "{buffer} is never freed",
        "Its {bytes} bytes are still allocated when the function returns."},

    [PROBLEM_HOST_POINTER] = {ERROR(HOST_POINTER), "host memory is {verb} {context}",
        "The pointer is to the host's own memory, which the device cannot reach." ENDS_LAUNCH},
    [PROBLEM_SYMBOL_AS_POINTER] = {ERROR(HOST_POINTER),
        "the host passes its address of {buffer} to {name}()",
        "On the host, a device variable's name stands for host memory, which the device cannot "
        "reach."},
    [PROBLEM_HOST_TOUCHES_DEVICE] = {ERROR(DEVICE_POINTER), HOST_TOUCHES,
        "Only the device can follow this pointer. A real program crashes here."},
    [PROBLEM_HOST_TOUCHES_SYMBOL] = {ERROR(DEVICE_POINTER), HOST_TOUCHES,
        "The host sees only a stand-in for a device variable, not its value."},
    [PROBLEM_OTHER_DEVICE] = {ERROR(DEVICE_POINTER),
        "{buffer} is {verb} {context}, but is on another device",
        "It is on device {0}, and the kernel runs on device {1}, which has no peer access to it."
        ENDS_LAUNCH},
    [PROBLEM_WRONG_FREE_ON_HOST] = {ERROR(DEVICE_POINTER),
        "{buffer} is given to free or delete {context}", "It did not come from malloc or new there."},
    [PROBLEM_WRONG_FREE_IN_KERNEL] = {ERROR(API_ERROR),
        "{buffer} is given to free or delete {context}", "It did not come from malloc or new there."},
    [PROBLEM_MISALIGNED] = {ERROR(MISALIGNED), "misaligned access {context}, on {buffer}",
        "The address is {offset} bytes into {buffer}, and this access needs a multiple of {0}."
        ENDS_LAUNCH},
    [PROBLEM_MISALIGNED_MATRIX] = {ERROR(MISALIGNED), "misaligned matrix {context}",
        "Each of its rows must start at a multiple of {0} bytes." ENDS_LAUNCH},

    [PROBLEM_OVERFLOW] = {ERROR(OVERFLOW), "signed overflow {context}",
        "{0} {b} {1} does not fit in {a}."},
    [PROBLEM_BAD_SHIFT] = {WARNING(OVERFLOW), "a shift by {1} {context}",
        "C++ defines a shift of {a} only by less than its width. A GPU shifts every bit out, unless "
        "the compiler works the result out first."},
    [PROBLEM_DIVISION_IN_KERNEL] = {WARNING(OVERFLOW), "integer division by zero {context}",
        "A GPU goes on, with a quotient that means nothing."},
    [PROBLEM_NON_FINITE] = {WARNING(WRONG_RESULT), "the first {a} appears {context}{in element}",
        "A NaN or an infinity later reaches the host."},

    [PROBLEM_SPLIT_BARRIER] = {ERROR(BARRIER),
        "threads of one block wait at different barriers {context}",
        "Every thread of a block must reach the same barrier. A GPU may hang here, or let them "
        "through at the wrong time."},
    [PROBLEM_SKIPPED_BARRIER] = {ERROR(BARRIER), "some threads skip {a} {context}",
        "The others wait for them there, while they go on to the code after it. What a GPU does "
        "then is undefined."},
    [PROBLEM_EARLY_END] = {WARNING(BARRIER), "some threads end without reaching a barrier {context}",
        "{0} of the block's {1} threads have ended. Current GPUs do not wait for them, but they do "
        "none of the work that follows."},
    [PROBLEM_BLOCK_MISSES_GRID_BARRIER] = {ERROR(BARRIER),
        "a block ends without reaching the grid's barrier {context}",
        "The other blocks wait for block {2}, so a GPU hangs here."},
    [PROBLEM_GRID_BARRIER_IN_PLAIN_LAUNCH] = {ERROR(LAUNCH),
        "{name}() waits for its whole grid, but its launch is not cooperative",
        "Only cudaLaunchCooperativeKernel keeps all the blocks on the device at once." ENDS_LAUNCH},
    [PROBLEM_NOT_IN_MASK] = {ERROR(BARRIER), "a lane calls {a} without being in its mask, {context}",
        "The mask is {mask}, and the caller is lane {1}."},
    [PROBLEM_LANE_ELSEWHERE] = {ERROR(BARRIER),
        "{a} waits for a lane that does not join it, {context}",
        "The mask {mask} names lane {1}, which is waiting somewhere else or with another mask."},
    [PROBLEM_PART_OF_A_WARP] = {ERROR(BARRIER),
        "only part of a warp reaches a matrix operation {context}",
        "All 32 lanes must reach it together, since each holds a part of the matrix."},
    [PROBLEM_LANE_NOT_RUNNING] = {ERROR(BARRIER), ABSENT_LANE,
        "Lane {0} is in the mask but is not running" UNDEFINED_AND_USED},
    [PROBLEM_LANE_NOT_NAMED] = {ERROR(BARRIER), ABSENT_LANE,
        "Lane {0} is not in the mask" UNDEFINED_AND_USED},

    [PROBLEM_RACE_IN_WARP] = {ERROR(RACE), RACE_ON,
        UNORDERED " Even the threads of one warp need not run in step."},
    [PROBLEM_RACE_IN_BLOCK] = {RANKED(RACE, 1), RACE_ON, UNORDERED},
    [PROBLEM_RACE_ACROSS_BLOCKS] = {RANKED(RACE, 2), RACE_ON,
        UNORDERED " The race crosses blocks, so no barrier can order them."},
    [PROBLEM_RACE_OF_SCOPES] = {RANKED(RACE, 2), RACE_ON,
        "The race crosses blocks, and one of these is atomic only within its own block."},
    [PROBLEM_SAME_VALUE] = {WARNING(RACE),
        "several threads store the same value {context}, in {element}",
        "Nothing orders them. That is harmless while the values are equal."},
    [PROBLEM_READ_BESIDE_ATOMIC] = {WARNING(RACE),
        "a plain read races with an atomic {context}, on {element}",
        "The read may see an old value. That is harmless only if no result depends on it."},
    [PROBLEM_NO_ACQUIRE] = {WARNING(RACE), "no fence acquires {element} {context}",
        "The second thread has seen the first one's signal, but has no fence after that. So it may "
        "still use an old value from its cache."},
    [PROBLEM_BARE_FLAG] = {WARNING(RACE), "a volatile flag is read once {context}, at {element}",
        "Nothing waits for the store, so the branch may go either way."},
    [PROBLEM_COPY_NOT_AWAITED] = {RANKED(RACE, 3),
        "{element} is {verb} {context} while an asynchronous copy may still be writing it",
        "Nothing makes this come after a wait by the thread that began the copy."},
    [PROBLEM_RACE_WITH_COPY] = {RANKED(RACE, 2),
        "race with an asynchronous copy {context}, on {element}",
        "A copy may land at any time between its start and its wait, and a barrier does not wait "
        "for it."},
    [PROBLEM_HOST_RUNS_AHEAD] = {ERROR(MISSING_SYNC),
        "the host {noun}s {element} while the device may still be using it",
        "The host runs ahead of the device, and nothing has waited for that work."},
    [PROBLEM_SHARED_WITH_HOST] = {WARNING(MISSING_SYNC),
        "the host {noun}s {element} while a kernel may still be using it",
        "The kernel's access is volatile or a system-wide atomic, so this may be meant."},
    [PROBLEM_HOST_HAS_SIGNAL] = {WARNING(MISSING_SYNC),
        "the host {noun}s {element} before it has waited for the kernel",
        "It has read a flag that the kernel sets. That is enough if the kernel sets it afterwards, "
        "with a system-wide release or fence."},
    [PROBLEM_STREAMS_OVERLAP] = {ERROR(MISSING_SYNC), "{other} and {name} may overlap, on {element}",
        "They are in different streams and nothing orders them, so {outcome}."},

    [PROBLEM_UNWRITTEN] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "It holds whatever that memory held before."},
    [PROBLEM_UNWRITTEN_SHARED] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "It holds whatever an earlier block left there."},
    [PROBLEM_UNWRITTEN_IN_PART] = {RANKED(UNINITIALIZED, 1),
        "{element} is read {context}, but only part of it is written",
        "Something has written {0} of its {access bytes} bytes. The rest hold whatever they held "
        "before."},
    [PROBLEM_UNWRITTEN_FROM_HOST] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "It was copied from host memory that nothing had written."},
    [PROBLEM_UNWRITTEN_FROM_DEVICE] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "It was copied from device memory that nothing had written."},
    [PROBLEM_CLOBBERED] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "{a} used this input as scratch space."},
    [PROBLEM_UNSET_LOCAL] = {ERROR(UNINITIALIZED), READ_UNWRITTEN,
        "A local variable begins with whatever was there before."},
    [PROBLEM_UNWRITTEN_COPY] = {RANKED(UNINITIALIZED, -1),
        "the host reads a copy of {element}, which nothing wrote",
        "It holds whatever that device memory held before."},
    [PROBLEM_UNWRITTEN_ON_HOST] = {RANKED(UNINITIALIZED, -1),
        "the host reads a value that nothing wrote", ""},
    [PROBLEM_FRESH_HEAP] = {WARNING(UNINITIALIZED),
        "the host reads memory from malloc or new that nothing has written",
        "It may be zero by luck. In the simulator it never is."},
    [PROBLEM_UNWRITTEN_RESULT] = {RANKED(UNINITIALIZED, -1),
        "{element} is part of the result, but nothing wrote it",
        "It holds whatever that memory held before."},

    [PROBLEM_TOO_MANY_THREADS] = {ERROR(LAUNCH), REFUSED,
        "A block has {0} threads, and the device allows {1}."},
    [PROBLEM_PAST_LAUNCH_BOUNDS] = {ERROR(LAUNCH), REFUSED,
        "A block has {0} threads, and __launch_bounds__ allows {1}."},
    [PROBLEM_TOO_MUCH_SHARED] = {ERROR(LAUNCH), REFUSED,
        "It asks for {0} bytes of dynamic shared memory, and may have {1} beside its {2} static "
        "bytes."},
    [PROBLEM_BAD_EXTENT] = {ERROR(LAUNCH), REFUSED,
        "The {a}'s size in {b} is {0}, and must be from 1 to {1}."},
    [PROBLEM_NOT_ALL_RESIDENT] = {ERROR(LAUNCH), REFUSED,
        "All {0} blocks of a cooperative launch must be on the device at once, and only {1} fit."},
    [PROBLEM_NOT_CONFIGURED] = {ERROR(LAUNCH), "{name}() is called without <<<...>>>",
        "A kernel runs only when it is launched, with a grid and a block."},
    [PROBLEM_CALL_FAILS] = {ERROR(API_ERROR), "{name} fails with {a}", "{b}"},
    [PROBLEM_NO_ROOM] = {ERROR(API_ERROR), "{a} fails with cudaErrorMemoryAllocation",
        "It asks for {unsigned 0} bytes, and {1} are free."},
    [PROBLEM_NULL_ARGUMENT] = {ERROR(API_ERROR), "{a} fails with cudaErrorInvalidValue",
        "The {b} is null."},
    [PROBLEM_WRONG_DIRECTION] = {ERROR(API_ERROR), "{a} is given the wrong direction",
        "The direction says that the {b} is host memory, but it is device memory. CUDA leaves the "
        "outcome undefined."},
    [PROBLEM_BAD_TEXTURE] = {ERROR(API_ERROR), "a texture or surface that does not exist is used {context}",
        "The object was never created, or has been destroyed."},

    [PROBLEM_FILL_IS_NO_BYTE] = {WARNING(SUSPICIOUS), "the value {0} of a memset is no byte",
        "A memset repeats one byte, so every byte becomes {1}."},
    [PROBLEM_FILL_IS_REAL] = {WARNING(SUSPICIOUS), "a memset is given the floating-point value {a}",
        "A memset repeats one byte, so no element comes out as that number."},
    [PROBLEM_CLOCK_STOPS_EARLY] = {WARNING(TIMING), "a host clock is read while a kernel may still be running",
        "A launch returns at once, and nothing has waited for this one. So the time between the two "
        "readings is not the kernel's."},

    [PROBLEM_NULL_ON_HOST] = {ERROR(CRASH), "null pointer {context}", ""},
    [PROBLEM_SEGMENTATION_FAULT] = {ERROR(CRASH), "segmentation fault {context}", ""},
    [PROBLEM_STACK_OVERFLOW] = {ERROR(CRASH), "stack overflow {context}", ""},
    [PROBLEM_DEEP_RECURSION] = {WARNING(CRASH), "deep recursion {context}",
        "It needs more stack than cudaLimitStackSize gives a thread. A GPU ends the launch, unless "
        "the compiler has turned the recursion into a loop."},
    [PROBLEM_DIVISION_ON_HOST] = {ERROR(CRASH), "integer division by zero {context}", ""},
    [PROBLEM_ILLEGAL_INSTRUCTION] = {ERROR(CRASH), "illegal instruction {context}",
        "A function may have ended without returning its value."},
    [PROBLEM_ABORT] = {ERROR(CRASH), "abort {context}",
        "An assertion failed, an exception was not caught, or the C library found its heap damaged. "
        "The program's own output may say which."},
    [PROBLEM_ASSERTION] = {ERROR(CRASH), "assert({a}) failed {context}", ""},
    [PROBLEM_TRAP] = {ERROR(CRASH), "a thread traps {context}",
        "It has called __trap(), or a function has ended without returning its value."},
    [PROBLEM_BAD_CALL] = {ERROR(CRASH), "a call through a bad function pointer {context}",
        "A function's address on the host is not its address on the device."},
    [PROBLEM_ATOMIC_ON_LOCAL] = {ERROR(CRASH), "an atomic on {buffer} {context}",
        "Atomics work on global and shared memory, and this is the thread's own." ENDS_LAUNCH},
    [PROBLEM_EXITS_IN_CALL] = {ERROR(CRASH), "the program exits before the function returns", ""},

    [PROBLEM_UNDEFINED_FUNCTION] = {ERROR(COMPILE), "{a}() is called {context}, but no file defines it",
        "NVIDIA's linker refuses such a program."},
    [PROBLEM_UNSUPPORTED] = {ERROR(UNSUPPORTED), "the simulator does not support {a}", ""},
    [PROBLEM_OUT_OF_MEMORY] = {ERROR(LIMIT), "the simulator ran out of memory", ""},
    [PROBLEM_STOPPED] = {ERROR(LIMIT), "{context}", ""},
};
// clang-format on

const char *const ROLE_WORDS[ROLE_COUNT] = {
    [ROLE_READ] = "read by {actor}",
    [ROLE_WRITE] = "written by {actor}",
    [ROLE_UPDATE] = "updated by {actor}",
    [ROLE_RUNNING] = "{in thread}",
    [ROLE_WAITING] = "reached by {actor}",
    [ROLE_NOT_WAITING] = "run without waiting by {actor}",
    [ROLE_CALLING] = "called by {actor}",
    [ROLE_MAKING] = "first made here, by {actor}",
    [ROLE_STORING] = "stored by {actor}",
    [ROLE_USING] = "used by {actor}",
    [ROLE_STARTING_COPY] = "the copy is begun by {actor}",
    [ROLE_ALLOCATED] = "allocated here",
    [ROLE_ALLOCATED_ON_HOST] = "allocated here, on the host",
    [ROLE_DECLARED] = "declared here",
    [ROLE_FREED] = "freed here",
    [ROLE_LAUNCHED] = "launched here",
    [ROLE_PLANNED] = "planned here: {b}",
    [ROLE_CLOCK_STARTED] = "the clock was last read here",
    [ROLE_OTHERS_WRITTEN] = "other elements were written here",
    [ROLE_COPIED] = "copied here",
    [ROLE_OVERWRITTEN] = "overwritten here",
    [ROLE_REACHES_HOST] = "it reaches the host here",
    [ROLE_FIRST_INFINITY] = "an infinity was made here before it",
    [ROLE_NO_ORDER] = "a lock or flag gives order only with __threadfence() on both sides",
    [ROLE_NO_WAIT] = "a barrier does not wait for it",
    [ROLE_PROGRESS] = "this launch had reached block {0} of {1}",
    [ROLE_LATEST_WORK] = "the last work that it started",
};

const char *const REMARK_WORDS[REMARK_COUNT] = {
    [REMARK_EVENT_TIMES] =
        "The times between events are the simulator's, and say nothing of a GPU's.",
    [REMARK_LOST_OUTPUT] =
        "What a kernel printed is lost, as on a GPU: the program ended without waiting for it.",
    [REMARK_REPEATS_SKIPPED] = "Launches that would only repeat an earlier one, on the same data "
                               "and with the same result, were not run again.",
    [REMARK_REPEATS_UNREAD] =
        "The last rounds of a long loop of equal launches were not run, since "
        "nothing read their results. Copy one back to have them checked.",
    [REMARK_OTHER_RANDOM_NUMBERS] = "With this generator, the numbers have cuRAND's distribution, "
                                    "but may not be the ones that a GPU gives.",
    [REMARK_NAN_MAY_PASS] =
        "Read as a floating-point number, unwritten memory is a NaN here. A test such as error > "
        "limit is false for a NaN, so a pass that the program printed proves nothing.",
};
