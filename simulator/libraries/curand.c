/* cuRAND's host API. The real library fills a buffer from many subsequences at once, and the same
 * order is kept here, so that a seed gives the same numbers. */
#include "libraries/library.h"
#include "libraries/random.h"
#include "libraries/sobol.h"

#include <buglab/special_functions.h>
#include <curand.h>
#include <math.h>
#include <stdlib.h>

enum { XORWOW_LANES = 4096, PHILOX_LANES = 65536 };

typedef struct {
    bool is_philox, on_host;
    int sobol_bits; /* 32 or 64, or 0 if it is pseudorandom */
    unsigned dimensions;
    unsigned long long seed;
    unsigned long long position; /* turns taken by XORWOW's lanes, or else numbers given */
    cudaStream_t stream;

    /* Made on first use, from the seed and the position. */
    SimXorwow *xorwow_lanes;
    unsigned long long *philox_lanes; /* the next block of each */
} Generator;

typedef enum { BITS, UNIFORM, NORMAL, LOG_NORMAL } Shape;

typedef struct {
    Shape shape;
    SimNumbers numbers;
    double mean, deviation;
} Distribution;

static Generator *find_generator(curandGenerator_t handle, const char *call) {
    Generator *generator = sim_handle_object(HANDLE_RANDOM, (uintptr_t)handle);
    if (!generator)
        sim_library_fail("CURAND_STATUS_NOT_INITIALIZED", call,
                         "the generator was never created, or has been destroyed");
    return generator;
}

static curandStatus_t create(curandGenerator_t *handle, curandRngType_t type, bool on_host,
                             const char *call) {
    switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW:
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
    case CURAND_RNG_QUASI_DEFAULT:
    case CURAND_RNG_QUASI_SOBOL32:
    case CURAND_RNG_QUASI_SOBOL64:
        break;
    /* XORWOW stands in for these. */
    case CURAND_RNG_PSEUDO_MRG32K3A:
    case CURAND_RNG_PSEUDO_MTGP32:
    case CURAND_RNG_PSEUDO_MT19937:
        sim_library_remark(REMARK_OTHER_RANDOM_NUMBERS);
        break;
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
        sim_unsupported("cuRAND's scrambled Sobol generators");
    default:
        return LIBRARY_FAIL(CURAND_STATUS_TYPE_ERROR, call, "%d names no generator", type);
    }
    uintptr_t created = sim_handle_create(HANDLE_RANDOM, sizeof(Generator));
    Generator *generator = sim_handle_object(HANDLE_RANDOM, created);
    generator->is_philox = type == CURAND_RNG_PSEUDO_PHILOX4_32_10;
    generator->on_host = on_host;
    generator->sobol_bits = type == CURAND_RNG_QUASI_SOBOL64   ? 64
                            : type >= CURAND_RNG_QUASI_DEFAULT ? 32
                                                               : 0;
    generator->dimensions = 1;
    *handle = (curandGenerator_t)created;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *handle, curandRngType_t type) {
    return create(handle, type, false, __func__);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *handle, curandRngType_t type) {
    return create(handle, type, true, __func__);
}

static void forget_lanes(Generator *generator) {
    free(generator->xorwow_lanes);
    free(generator->philox_lanes);
    generator->xorwow_lanes = NULL;
    generator->philox_lanes = NULL;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    forget_lanes(generator);
    sim_handle_destroy((uintptr_t)handle);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetVersion(int *version) {
    *version = CURAND_VERSION;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t stream) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

/* As in the real library, a new seed does not rewind the generator. */
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle,
                                                  unsigned long long seed) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->sobol_bits)
        return LIBRARY_FAIL(CURAND_STATUS_TYPE_ERROR, __func__,
                            "a quasirandom generator has no seed");
    if (seed != generator->seed)
        forget_lanes(generator);
    generator->seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->position = offset;
    forget_lanes(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t ordering) {
    const Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->sobol_bits && ordering == CURAND_ORDERING_QUASI_DEFAULT)
        return CURAND_STATUS_SUCCESS;
    if (generator->sobol_bits || ordering < CURAND_ORDERING_PSEUDO_BEST ||
        ordering > CURAND_ORDERING_PSEUDO_DYNAMIC)
        return LIBRARY_FAIL(CURAND_STATUS_OUT_OF_RANGE, __func__,
                            "%d is not an ordering for this generator", ordering);
    if (ordering != CURAND_ORDERING_PSEUDO_BEST && ordering != CURAND_ORDERING_PSEUDO_DEFAULT)
        sim_unsupported("cuRAND's seeded, legacy and dynamic orderings");
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle,
                                                       unsigned dimensions) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (!generator->sobol_bits)
        return LIBRARY_FAIL(CURAND_STATUS_TYPE_ERROR, __func__, "the generator is pseudorandom");
    if (dimensions < 1 || dimensions > SOBOL_DIMENSIONS)
        return LIBRARY_FAIL(CURAND_STATUS_OUT_OF_RANGE, __func__, "%u is not from 1 to %d",
                            dimensions, SOBOL_DIMENSIONS);
    generator->dimensions = dimensions;
    return CURAND_STATUS_SUCCESS;
}

/* The lanes are made afresh by the next call for numbers. */
curandStatus_t curandGenerateSeeds(curandGenerator_t handle) {
    Generator *generator = find_generator(handle, __func__);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    forget_lanes(generator);
    return CURAND_STATUS_SUCCESS;
}

static SimXorwow *make_xorwow_lanes(unsigned long long seed, unsigned long long position) {
    SimXorwow *lanes = malloc(XORWOW_LANES * sizeof *lanes);
    if (!lanes)
        abort();
    lanes[0] = sim_xorwow_skip(sim_xorwow_seed(seed), 0, position / XORWOW_LANES);
    for (int lane = 1; lane < XORWOW_LANES; lane++)
        lanes[lane] = sim_xorwow_skip(lanes[lane - 1], 1, 0);
    for (unsigned lane = 0; lane < position % XORWOW_LANES; lane++)
        sim_xorwow_next(&lanes[lane]);
    return lanes;
}

static unsigned long long *make_philox_lanes(unsigned long long position) {
    unsigned long long *lanes = malloc(PHILOX_LANES * sizeof *lanes), turns = position / 4;
    if (!lanes)
        abort();
    for (unsigned lane = 0; lane < PHILOX_LANES; lane++)
        lanes[lane] = turns / PHILOX_LANES + (lane < turns % PHILOX_LANES);
    return lanes;
}

static bool comes_in_pairs(const Distribution *wanted) {
    return wanted->shape == NORMAL || wanted->shape == LOG_NORMAL;
}

/* A number takes one random word for each four of its bytes. */
static int words_per_number(const Distribution *wanted) {
    return wanted->numbers == SIM_DOUBLES ? 2 : 1;
}

/* Stores number `which` of those that `words` make. */
static void store(const Distribution *wanted, const unsigned words[4], unsigned which, void *out,
                  size_t index) {
    if (wanted->shape == BITS) {
        ((unsigned *)out)[index] = words[which];
    } else if (wanted->shape == UNIFORM && wanted->numbers == SIM_FLOATS) {
        ((float *)out)[index] = sim_uniform_float(words[which]);
    } else if (wanted->shape == UNIFORM) {
        ((double *)out)[index] = sim_uniform_double(words[2 * which], words[2 * which + 1]);
    } else if (wanted->numbers == SIM_FLOATS) {
        float2 pair = sim_normal_floats(words[which & 2], words[(which & 2) + 1]);
        float value = (float)(wanted->mean + wanted->deviation * (which % 2 ? pair.y : pair.x));
        ((float *)out)[index] = wanted->shape == NORMAL ? value : expf(value);
    } else {
        double2 pair = sim_normal_doubles((uint4){words[0], words[1], words[2], words[3]});
        double value = wanted->mean + wanted->deviation * (which ? pair.y : pair.x);
        ((double *)out)[index] = wanted->shape == NORMAL ? value : exp(value);
    }
}

/* The lanes take turns, each giving one number or one pair. */
static void fill_from_xorwow(Generator *generator, const Distribution *wanted, void *out,
                             size_t n) {
    if (!generator->xorwow_lanes)
        generator->xorwow_lanes = make_xorwow_lanes(generator->seed, generator->position);
    int per_turn = comes_in_pairs(wanted) ? 2 : 1;
    for (size_t index = 0; index < n; index += per_turn) {
        SimXorwow *lane = &generator->xorwow_lanes[generator->position++ % XORWOW_LANES];
        unsigned words[4] = {0};
        for (int word = 0; word < per_turn * words_per_number(wanted); word++)
            words[word] = sim_xorwow_next(lane);
        for (int which = 0; which < per_turn; which++)
            store(wanted, words, which, out, index + which);
    }
}

/* The lanes take turns, each giving four numbers. */
static void fill_from_philox(Generator *generator, const Distribution *wanted, void *out,
                             size_t n) {
    if (!generator->philox_lanes)
        generator->philox_lanes = make_philox_lanes(generator->position);
    unsigned per_block = 4 / words_per_number(wanted);
    for (size_t index = 0; index < n; index++, generator->position++) {
        unsigned lane = generator->position / 4 % PHILOX_LANES, in_turn = generator->position % 4;
        unsigned long long *block = &generator->philox_lanes[lane];
        uint4 bits = sim_philox(generator->seed, lane, *block + in_turn / per_block);
        store(wanted, (unsigned[]){bits.x, bits.y, bits.z, bits.w}, in_turn % per_block, out,
              index);
        if (in_turn == 3)
            *block += 4 / per_block;
    }
}

static double from_point(const Distribution *wanted, uint64_t point, int bits) {
    if (wanted->shape == UNIFORM)
        return wanted->numbers == SIM_FLOATS ? sim_uniform_float((unsigned)(point >> (bits - 32)))
                                             : sim_quasi_double(point, bits);
    double value =
        wanted->mean + wanted->deviation * buglab_normcdfinv(sim_quasi_quantile(point, bits));
    return wanted->shape == NORMAL ? value : exp(value);
}

/* All the first dimension's numbers come first. */
static void fill_from_sobol(Generator *generator, const Distribution *wanted, void *out, size_t n) {
    size_t each = n / generator->dimensions;
    int bits = generator->sobol_bits;
    for (size_t index = 0; index < n; index++) {
        uint64_t point =
            sim_sobol_point((unsigned)(index / each), generator->position + index % each) >>
            (SOBOL_BITS - bits);
        if (wanted->shape == BITS)
            ((unsigned *)out)[index] = (unsigned)point;
        else if (wanted->numbers == SIM_FLOATS)
            ((float *)out)[index] = (float)from_point(wanted, point, bits);
        else
            ((double *)out)[index] = from_point(wanted, point, bits);
    }
    generator->position += each;
}

static curandStatus_t generate(curandGenerator_t handle, void *out, size_t n, Distribution wanted,
                               const char *call) {
    Generator *generator = find_generator(handle, call);
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (n % generator->dimensions)
        return LIBRARY_FAIL(CURAND_STATUS_LENGTH_NOT_MULTIPLE, call,
                            "%zu numbers cannot be shared among %u dimensions", n,
                            generator->dimensions);
    if (wanted.shape == BITS && generator->sobol_bits == 64)
        return LIBRARY_FAIL(CURAND_STATUS_TYPE_ERROR, call, "the generator's numbers have 64 bits");
    if (!generator->is_philox && !generator->sobol_bits && comes_in_pairs(&wanted) && n % 2)
        return LIBRARY_FAIL(CURAND_STATUS_LENGTH_NOT_MULTIPLE, call,
                            "normal numbers are made in pairs, and %zu is odd", n);
    if (n == 0)
        return CURAND_STATUS_SUCCESS;

    size_t bytes = sizeof(unsigned) * words_per_number(&wanted);
    __auto_type fill = generator->sobol_bits  ? fill_from_sobol
                       : generator->is_philox ? fill_from_philox
                                              : fill_from_xorwow;
    if (generator->on_host) {
        sim_library_on_host(out, n * bytes, true);
        fill(generator, &wanted, out, n);
        return CURAND_STATUS_SUCCESS;
    }
    if (sim_sticky_error())
        return CURAND_STATUS_LAUNCH_FAILURE;
    SimRange range = {out, bytes, n, 1, n, wanted.numbers};
    sim_library_begin(call, generator->stream, NULL);
    if (sim_library_may_write(&range)) {
        fill(generator, &wanted, sim_library_reach(out), n);
        sim_library_wrote(&range);
    }
    sim_library_end(false);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerate(curandGenerator_t handle, unsigned *out, size_t n) {
    return generate(handle, out, n, (Distribution){BITS, SIM_INTEGERS, 0, 0}, __func__);
}

curandStatus_t curandGenerateUniform(curandGenerator_t handle, float *out, size_t n) {
    return generate(handle, out, n, (Distribution){UNIFORM, SIM_FLOATS, 0, 0}, __func__);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t handle, double *out, size_t n) {
    return generate(handle, out, n, (Distribution){UNIFORM, SIM_DOUBLES, 0, 0}, __func__);
}

curandStatus_t curandGenerateNormal(curandGenerator_t handle, float *out, size_t n, float mean,
                                    float deviation) {
    return generate(handle, out, n, (Distribution){NORMAL, SIM_FLOATS, mean, deviation}, __func__);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t handle, double *out, size_t n,
                                          double mean, double deviation) {
    return generate(handle, out, n, (Distribution){NORMAL, SIM_DOUBLES, mean, deviation}, __func__);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t handle, float *out, size_t n, float mean,
                                       float deviation) {
    return generate(handle, out, n, (Distribution){LOG_NORMAL, SIM_FLOATS, mean, deviation},
                    __func__);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t handle, double *out, size_t n,
                                             double mean, double deviation) {
    return generate(handle, out, n, (Distribution){LOG_NORMAL, SIM_DOUBLES, mean, deviation},
                    __func__);
}
