#include "runtime/process.h"

#include "runtime/allocations.h"
#include "runtime/context.h"
#include "runtime/module.h"
#include "runtime/output.h"
#include "runtime/postponed.h"
#include "runtime/site.h"
#include "runtime/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    STOPPED_STATUS = 125,
    SIGNAL_STACK_BYTES = 256 << 10,
    NULL_REACH = 64 << 10,
    GRACE_MICROSECONDS = 50000
};
static const size_t STACK_REACH = (size_t)4 << 30;

__attribute__((used, section(SIM_VERSION_SECTION))) static const uint32_t version = WIRE_VERSION;

volatile sig_atomic_t limit_is_pending;
static const char *host_stack;

void process_stop(void) {
    context.wire->stopped = true;
    if (!limit_is_pending) {
        output_release();
        fflush(NULL);
    }
    _exit(STOPPED_STATUS);
}

static Problem cause_of(int signal, const char *address) {
    if (signal == SIGFPE)
        return PROBLEM_DIVISION_ON_HOST;
    if (signal == SIGABRT)
        return errno == ENOMEM ? PROBLEM_OUT_OF_MEMORY : PROBLEM_ABORT;
    if (signal == SIGILL || signal == SIGTRAP)
        return PROBLEM_ILLEGAL_INSTRUCTION;
    if (address && (size_t)(host_stack - address) < STACK_REACH)
        return PROBLEM_STACK_OVERFLOW;
    return (uintptr_t)address < NULL_REACH ? PROBLEM_NULL_ON_HOST : PROBLEM_SEGMENTATION_FAULT;
}

static WireFinding draft_at_signal(Problem problem) {
    return report_draft(&context.report, problem, ROLE_RUNNING,
                        (WirePlace){.site = site_unwound()});
}

/* The heap may be what is broken, so the finding goes straight into the report. */
static void on_crash(int signal, siginfo_t *info, UNUSED void *registers) {
    static bool is_reporting;
    Wire *wire = context.wire;
    Problem problem =
        info->si_code == SI_KERNEL ? PROBLEM_SEGMENTATION_FAULT : cause_of(signal, info->si_addr);
    if (is_reporting) /* the stack is too damaged to walk */
        _exit(STOPPED_STATUS);
    is_reporting = wire->stopped = true;
    WireFinding draft = draft_at_signal(problem);
    wire->finding_count += wire->finding_count < WIRE_MAX_FINDINGS;
    wire->findings[wire->finding_count - 1] = draft;
    process_stop();
}

/* A kernel goes on for a moment, to a point that is the same each time. */
static void on_limit(int signal, UNUSED siginfo_t *info, UNUSED void *registers) {
    if (signal != SIGPROF && running()->kind == OPERATION_KERNEL) {
        limit_is_pending = true;
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = GRACE_MICROSECONDS}, NULL);
        return;
    }
    if (!context.wire->position.count)
        context.wire->position = draft_at_signal(PROBLEM_STOPPED);
    limit_is_pending = signal == SIGXFSZ;
    process_stop();
}

static void catch_signals(void) {
    static char stack[SIGNAL_STACK_BYTES];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT},
                     limits[] = {SIGXCPU, SIGXFSZ, SIGPROF};
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
    action.sa_sigaction = on_limit;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        sigaction(limits[i], &action, NULL);
}

/* Registered first, so it runs after the program's own destructors have freed what they own. */
static void on_exit_call(int status, UNUSED void *unused) {
    HOLD_RUNTIME;
    if (context.wire->in_graded_call) {
        WireFinding draft = draft_at_signal(PROBLEM_EXITS_IN_CALL);
        report_once(&draft);
        process_stop();
    }
    context.wire->remarks[REMARK_LOST_OUTPUT] = output_discard();
    if (context.is_graded)
        return;
    postponed_drop();
    unwritten_on_program_end(&context.unwritten);
    /* A program that gives up need not tidy. */
    if (status == EXIT_SUCCESS)
        allocations_report_leaks(0, false);
}

/* With no grader, as under a debugger, the report is kept in private. */
static Wire *open_report(void) {
    const char *path = getenv(WIRE_PATH_VARIABLE);
    int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    Wire *wire = mmap(NULL, sizeof *wire, PROT_READ | PROT_WRITE,
                      path ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, file, 0);
    if (wire == MAP_FAILED || (path && wire->version != WIRE_VERSION)) {
        fputs("buglab: the simulator cannot open its report\n", stderr);
        _exit(STOPPED_STATUS);
    }
    if (path)
        close(file);
    wire->started = true;
    return wire;
}

/* Before the program's own constructors. */
__attribute__((constructor(101))) static void start(void) {
    host_stack = __builtin_frame_address(0);
    context_start(open_report());
    catch_signals();
    threads_start();
    on_exit(on_exit_call, NULL);
    module_load();
}
