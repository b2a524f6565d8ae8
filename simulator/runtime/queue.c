#include "runtime/queue.h"

#include "runtime/context.h"

#include <stdlib.h>

typedef struct {
    uint64_t busy_from, busy_until; /* bounds on the work that the host has not waited for */
    bool is_open;
} Backlog;

typedef struct {
    WireOperation operation;
    size_t queue;
} Issued;

static LIST(Backlog) backlogs;
static LIST(Issued) issued; /* since the device was last idle with no turn kept */
static uint64_t next_number = 1;
static QueueClock host_clock;
static Queue *running_queue;
static const QueueClock *running_clock = &host_clock;
static size_t kept_turns;
static bool is_device_idle = true;

static uint64_t done_in(const QueueClock *clock, size_t queue) {
    return queue < clock->queues ? clock->done[queue] : 0;
}

static void raise_clock(QueueClock *clock, size_t queue, uint64_t done) {
    if (done <= done_in(clock, queue))
        return;
    if (queue >= clock->queues)
        clock->done = grown(clock->done, &clock->queues, queue + 1, sizeof *clock->done);
    clock->done[queue] = done;
}

void queue_clock_join(QueueClock *into, const QueueClock *from) {
    for (size_t queue = 0; queue < from->queues; queue++)
        raise_clock(into, queue, from->done[queue]);
}

void queue_clock_clear(QueueClock *clock) {
    free(clock->done);
    *clock = (QueueClock){0};
}

static bool is_idle(size_t queue) {
    return backlogs.items[queue].busy_until <= done_in(&host_clock, queue);
}

void queue_open(Queue *queue) {
    size_t index = 0;
    while (index < backlogs.count && (backlogs.items[index].is_open || !is_idle(index)))
        index++;
    (index == backlogs.count ? LIST_ADD(backlogs) : &backlogs.items[index])->is_open = true;
    *queue = (Queue){.index = index};
}

void queue_close(Queue *queue) {
    backlogs.items[queue->index].is_open = false;
    queue_clock_clear(&queue->clock);
}

/* The number below which `clock` covers every operation. */
static uint64_t settled_by(const QueueClock *clock) {
    uint64_t settled = next_number;
    for (size_t queue = 0; queue < backlogs.count; queue++)
        if (done_in(clock, queue) < backlogs.items[queue].busy_until)
            settled =
                smaller(settled, larger(done_in(clock, queue), backlogs.items[queue].busy_from));
    return settled;
}

void queue_begin(Queue *queue, WireOperation operation) {
    queue_clock_join(&queue->clock, &host_clock);
    operation.number = next_number;
    races_enter(&context.races, operation.number, settled_by(&queue->clock),
                settled_by(&host_clock));
    if (is_idle(queue->index))
        backlogs.items[queue->index].busy_from = operation.number;
    *LIST_ADD(issued) = (Issued){operation, queue->index};
    context.report.operation = operation;
    running_queue = queue;
    running_clock = &queue->clock;
    is_device_idle = false;
}

static void resume_host(void) {
    uint64_t settled = settled_by(&host_clock);
    races_enter(&context.races, 0, settled, settled);
    context.report.operation = (WireOperation){0};
    running_clock = &host_clock;
    is_device_idle = settled == next_number;
    if (is_device_idle && kept_turns == 0)
        issued.count = 0;
}

void queue_end(void) {
    backlogs.items[running_queue->index].busy_until = ++next_number;
    raise_clock(&running_queue->clock, running_queue->index, next_number);
    running_queue = NULL;
    resume_host();
}

Turn queue_keep_turn(void) {
    Turn turn = {*running(), {0}, settled_by(running_clock), settled_by(&host_clock)};
    queue_clock_join(&turn.clock, running_clock);
    kept_turns++;
    return turn;
}

void queue_resume_turn(const Turn *turn) {
    races_enter(&context.races, turn->operation.number, turn->settled, turn->finished);
    context.report.operation = turn->operation;
    running_clock = &turn->clock;
}

void queue_end_turn(Turn *turn) {
    queue_clock_clear(&turn->clock);
    kept_turns--;
    resume_host();
}

const QueueClock *queues_known_to_host(void) {
    return &host_clock;
}

void queues_wait(const QueueClock *clock) {
    if (clock)
        queue_clock_join(&host_clock, clock);
    for (size_t queue = 0; !clock && queue < backlogs.count; queue++)
        raise_clock(&host_clock, queue, backlogs.items[queue].busy_until);
    if (!running_queue)
        resume_host();
}

bool queues_have_waited(const QueueClock *clock) {
    for (size_t queue = 0; queue < clock->queues; queue++)
        if (clock->done[queue] > done_in(&host_clock, queue))
            return false;
    return true;
}

bool queues_are_idle(void) {
    return is_device_idle;
}

bool queues_are_several(void) {
    return backlogs.count > 1;
}

static const Issued *issued_as(uint64_t number) {
    return &issued.items[number - issued.items->operation.number];
}

const WireOperation *queues_operation(uint64_t number) {
    return &issued_as(number)->operation;
}

bool queues_put_before(uint64_t number) {
    return number < done_in(running_clock, issued_as(number)->queue);
}
