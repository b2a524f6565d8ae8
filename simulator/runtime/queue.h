/* The order between operations. They run in the order of their issue, and this says which earlier
 * ones a GPU would be sure to have finished by then. */
#pragma once

#include "checkers/wire.h"

#include <stddef.h>

/* A vector clock: for each queue, the number below which its operations are known to be done. */
typedef struct {
    uint64_t *done;
    size_t queues;
} QueueClock;

typedef struct {
    QueueClock clock;
    size_t index;
} Queue;

void queue_clock_join(QueueClock *into, const QueueClock *from);
void queue_clock_clear(QueueClock *clock);

void queue_open(Queue *queue);
void queue_close(Queue *queue);
/* Numbers the operation, and makes it the running one until queue_end. */
void queue_begin(Queue *queue, WireOperation operation);
void queue_end(void);

/* The place in the order of an operation that has ended without doing its work yet. */
typedef struct {
    WireOperation operation;
    QueueClock clock;
    uint64_t settled, finished;
} Turn;

Turn queue_keep_turn(void);
/* Makes it the running operation again, as things stood when it was issued. */
void queue_resume_turn(const Turn *turn);
void queue_end_turn(Turn *turn);

const QueueClock *queues_known_to_host(void);
/* The host waits for the work that `clock` covers, or with NULL for all work. */
void queues_wait(const QueueClock *clock);
bool queues_have_waited(const QueueClock *clock);
bool queues_are_idle(void);
/* Whether there has ever been more than one at a time. */
bool queues_are_several(void);

/* Both are for an operation that the host has not waited for. */
const WireOperation *queues_operation(uint64_t number);
/* Whether it is before the running operation, or before the host if none runs. */
bool queues_put_before(uint64_t number);
