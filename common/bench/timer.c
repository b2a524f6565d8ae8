/* The main function of a benchmark: times the learner's function, and a plain copy beside it.
 *
 *   program INPUT OUTPUT TIMINGS
 *
 * One timed round, picked at random, gets the case's own data, and its outputs are saved for the
 * grader to check. Every other round gets data of its own. So no result can be replayed, and no
 * round can be skipped safely. */
#include "../harness/call.h"
#include "stopwatch.h"
#include "timings.h"

/* As a byte, for cudaMemset: NaN as a float or a double, and -1 as an integer. */
enum { POISON = 0xFF };

enum { WARM_UPS = 2, FEWEST_ROUNDS = 3, COPY_BYTES = 512 << 20, COPIES = 8 };
static const double SECONDS_FOR_ROUNDS = 2;

typedef struct {
    Call call;
    Stopwatch watch;
    void *originals[CASE_MAX_ARGUMENTS];
    void *copy_from, *copy_to;
    unsigned short random[3];
} Bench;

static bool has(const ArgumentHeader *header, uint32_t flags) {
    return (header->flags & flags) == flags;
}

static void copy(void *to, const void *from, size_t bytes) {
    require_cuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copy an array");
}

static void prepare(Bench *bench, const char *input) {
    load(&bench->call, input, false);
    for (uint32_t i = 0; i < bench->call.count; i++) {
        const ArgumentHeader *header = &bench->call.headers[i];
        if (has(header, ARGUMENT_SENT))
            bench->originals[i] = place_on_device(header, bench->call.host[i], false);
    }
    require_cuda(cudaMalloc(&bench->copy_from, COPY_BYTES), "allocate the copy");
    require_cuda(cudaMalloc(&bench->copy_to, COPY_BYTES), "allocate the copy");
    stopwatch_create(&bench->watch);
    uint64_t entropy = (uint64_t)(host_seconds() * 1e9);
    memcpy(bench->random, &entropy, sizeof bench->random);
}

/* Other integer inputs may be indices, which would not survive being moved. */
static bool holds_data(const ArgumentHeader *header) {
    return has(header, ARGUMENT_ARRAY | ARGUMENT_FLOATING) || has(header, ARGUMENT_RETURNED);
}

/* Fresh data is the original, rotated. A function that draws its own gets another `seed`. */
static void refill_input(Bench *bench, uint32_t i, bool fresh) {
    const ArgumentHeader *header = &bench->call.headers[i];
    char *to = bench->call.passed[i];
    const char *from = bench->originals[i];
    size_t elements = header->bytes / header->element_bytes;
    size_t moved = 0;
    if (fresh && holds_data(header) && elements > 1)
        moved = (1 + (size_t)nrand48(bench->random) % (elements - 1)) * header->element_bytes;
    copy(to, from + moved, header->bytes - moved);
    copy(to + header->bytes - moved, from, moved);
    if (fresh && strcmp(header->name, "seed") == 0)
        for (size_t byte = 0; byte < header->bytes; byte++)
            to[byte] = (char)nrand48(bench->random);
}

static void refill(Bench *bench, bool fresh) {
    for (uint32_t i = 0; i < bench->call.count; i++) {
        const ArgumentHeader *header = &bench->call.headers[i];
        if (has(header, ARGUMENT_SENT))
            refill_input(bench, i, fresh);
        else if (has(header, ARGUMENT_ON_DEVICE))
            require_cuda(cudaMemset(bench->call.passed[i], POISON, header->bytes), "fill an array");
        else
            memset(bench->call.passed[i], POISON, header->bytes);
    }
}

/* This also drives the arguments out of the cache. */
static double measure_copy(Bench *bench) {
    stopwatch_start(&bench->watch);
    for (int i = 0; i < COPIES; i++)
        copy(bench->copy_to, bench->copy_from, COPY_BYTES);
    double seconds = 0;
    require_cuda(stopwatch_stop(&bench->watch, &seconds), "time a copy");
    return 2.0 * COPY_BYTES * COPIES / seconds;
}

static cudaError_t run_round(Bench *bench, bool fresh, Timings *timings, uint32_t round) {
    refill(bench, fresh);
    timings->copy_bytes_per_second[round] = measure_copy(bench);
    stopwatch_start(&bench->watch);
    buglab_entry(bench->call.passed);
    cudaError_t left = cudaGetLastError();
    cudaError_t running = stopwatch_stop(&bench->watch, &timings->seconds[round]);
    return left != cudaSuccess ? left : running;
}

static uint32_t rounds_for(double seconds_each) {
    double affordable = SECONDS_FOR_ROUNDS / seconds_each;
    if (affordable < FEWEST_ROUNDS)
        return FEWEST_ROUNDS;
    return affordable < TIMINGS_MOST_ROUNDS ? (uint32_t)affordable : TIMINGS_MOST_ROUNDS;
}

static cudaError_t run_rounds(Bench *bench, Timings *timings, const char *output) {
    cudaError_t error = cudaSuccess;
    for (int i = 0; i < WARM_UPS && error == cudaSuccess; i++)
        error = run_round(bench, true, timings, 0);
    timings->rounds = rounds_for(timings->seconds[0]);
    uint32_t checked = (uint32_t)nrand48(bench->random) % timings->rounds;
    for (uint32_t round = 0; round < timings->rounds && error == cudaSuccess; round++) {
        error = run_round(bench, round != checked, timings, round);
        if (round == checked)
            save(&bench->call, error, output);
    }
    return error;
}

int main(int argc, char **argv) {
    require(argc == 4, "start", "give an input, an output and a file for the timings");
    static Bench bench;
    prepare(&bench, argv[1]);
    Timings timings = {.version = TIMINGS_VERSION};
    cudaError_t error = run_rounds(&bench, &timings, argv[2]);
    if (error != cudaSuccess)
        save(&bench.call, error, argv[2]);

    FILE *file = fopen(argv[3], "wb");
    require(file && fwrite(&timings, sizeof timings, 1, file) == 1 && fclose(file) == 0,
            "save the timings", argv[3]);
    return 0;
}
