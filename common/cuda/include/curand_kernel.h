/* cuRAND's device API, for XORWOW, Philox and Sobol. States have the real ones' sizes. */
#pragma once

#include <buglab/quasirandom.h>
#include <curand.h>

/* Normals are made in pairs. The second of a pair waits here for the next call of its kind. */
enum SimNormalKind { SIM_NO_NORMAL, SIM_NORMAL, SIM_LOG_NORMAL };

struct SimSpareNormals {
    SimNormalKind float_kind, double_kind;
    float as_float;
    double as_double;
};

struct curandStateXORWOW {
    SimXorwow xorwow;
    SimSpareNormals spare;
};

struct alignas(16) curandStatePhilox4_32_10 {
    unsigned long long key, subsequence, block;
    unsigned numbers[3]; /* the rest of the block, once its first number has been given out */
    unsigned used;
    SimSpareNormals spare;
};

typedef curandStateXORWOW curandStateXORWOW_t, curandState_t, curandState;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

/* These run natively: see libraries/random_device.c. They work on a local copy, so that the state
 * itself is read and written by the whole warp, as on a GPU. */
extern "C" {
__device__ void __curand_xorwow_start(SimXorwow *state, unsigned long long seed,
                                      unsigned long long subsequence, unsigned long long offset);
__device__ void __curand_xorwow_skip(SimXorwow *state, unsigned long long subsequences,
                                     unsigned long long offset);
__device__ void __curand_philox(uint4 *numbers, unsigned long long key,
                                unsigned long long subsequence, unsigned long long block);
}

/* XORWOW */

BUGLAB_DEVICE unsigned curand(curandStateXORWOW *state) {
    return sim_xorwow_next(&state->xorwow);
}

BUGLAB_DEVICE void sim_skip(curandStateXORWOW *state, unsigned long long subsequences,
                            unsigned long long offset) {
    SimXorwow moved = state->xorwow;
    __curand_xorwow_skip(&moved, subsequences, offset);
    state->xorwow = moved;
}

BUGLAB_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStateXORWOW *state) {
    SimXorwow start;
    __curand_xorwow_start(&start, seed, subsequence, offset);
    state->xorwow = start;
    state->spare = SimSpareNormals();
}

BUGLAB_DEVICE double curand_uniform_double(curandStateXORWOW *state) {
    unsigned low = curand(state);
    return sim_uniform_double(low, curand(state));
}

/* Philox */

BUGLAB_DEVICE unsigned sim_load_block(curandStatePhilox4_32_10 *state) {
    uint4 block;
    __curand_philox(&block, state->key, state->subsequence, state->block);
    state->numbers[0] = block.y;
    state->numbers[1] = block.z;
    state->numbers[2] = block.w;
    return block.x;
}

BUGLAB_DEVICE unsigned curand(curandStatePhilox4_32_10 *state) {
    unsigned used = state->used % 4;
    unsigned number = used ? state->numbers[used - 1] : sim_load_block(state);
    state->used = (used + 1) % 4;
    if (used == 3 && ++state->block == 0)
        state->subsequence++;
    return number;
}

BUGLAB_DEVICE void sim_skip(curandStatePhilox4_32_10 *state, unsigned long long subsequences,
                            unsigned long long offset) {
    unsigned used = state->used + offset % 4;
    unsigned long long blocks = offset / 4 + used / 4;
    state->used = used % 4;
    state->block += blocks;
    state->subsequence += subsequences + (state->block < blocks);
    sim_load_block(state);
}

BUGLAB_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence,
                               unsigned long long offset, curandStatePhilox4_32_10 *state) {
    state->key = seed;
    state->subsequence = state->block = state->used = 0;
    state->spare = SimSpareNormals();
    sim_skip(state, subsequence, offset);
}

/* Unlike XORWOW's, this one has only 32 random bits. */
BUGLAB_DEVICE double curand_uniform_double(curandStatePhilox4_32_10 *state) {
    return (curand(state) + 1.0) / 4294967296.0;
}

/* Both generators. The items of a braced list are evaluated in order. */

template <class State> BUGLAB_DEVICE void skipahead(unsigned long long n, State *state) {
    sim_skip(state, 0, n);
}

template <class State> BUGLAB_DEVICE void skipahead_sequence(unsigned long long n, State *state) {
    sim_skip(state, n, 0);
}

template <class State> BUGLAB_DEVICE uint4 sim_next4(State *state) {
    return uint4{curand(state), curand(state), curand(state), curand(state)};
}

template <class State> BUGLAB_DEVICE float curand_uniform(State *state) {
    return sim_uniform_float(curand(state));
}

template <class State> BUGLAB_DEVICE float2 curand_normal2(State *state) {
    unsigned radius = curand(state);
    return sim_normal_floats(radius, curand(state));
}

template <class State> BUGLAB_DEVICE double2 curand_normal2_double(State *state) {
    return sim_normal_doubles(sim_next4(state));
}

template <class State> BUGLAB_DEVICE float sim_one_float(State *state, SimNormalKind kind) {
    bool has_spare = state->spare.float_kind == kind;
    state->spare.float_kind = has_spare ? SIM_NO_NORMAL : kind;
    if (has_spare)
        return state->spare.as_float;
    float2 pair = curand_normal2(state);
    state->spare.as_float = pair.y;
    return pair.x;
}

template <class State> BUGLAB_DEVICE double sim_one_double(State *state, SimNormalKind kind) {
    bool has_spare = state->spare.double_kind == kind;
    state->spare.double_kind = has_spare ? SIM_NO_NORMAL : kind;
    if (has_spare)
        return state->spare.as_double;
    double2 pair = curand_normal2_double(state);
    state->spare.as_double = pair.y;
    return pair.x;
}

template <class State> BUGLAB_DEVICE float curand_normal(State *state) {
    return sim_one_float(state, SIM_NORMAL);
}

template <class State> BUGLAB_DEVICE double curand_normal_double(State *state) {
    return sim_one_double(state, SIM_NORMAL);
}

template <class State>
BUGLAB_DEVICE float curand_log_normal(State *state, float mean, float deviation) {
    return expf(mean + deviation * sim_one_float(state, SIM_LOG_NORMAL));
}

template <class State>
BUGLAB_DEVICE double curand_log_normal_double(State *state, double mean, double deviation) {
    return exp(mean + deviation * sim_one_double(state, SIM_LOG_NORMAL));
}

template <class State>
BUGLAB_DEVICE float2 curand_log_normal2(State *state, float mean, float deviation) {
    float2 pair = curand_normal2(state);
    return float2{expf(mean + deviation * pair.x), expf(mean + deviation * pair.y)};
}

/* Philox alone gives several numbers at once. */

BUGLAB_DEVICE uint4 curand4(curandStatePhilox4_32_10 *state) {
    return sim_next4(state);
}

BUGLAB_DEVICE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    return float4{curand_uniform(state), curand_uniform(state), curand_uniform(state),
                  curand_uniform(state)};
}

BUGLAB_DEVICE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
    uint4 bits = curand4(state);
    return double2{sim_uniform_double(bits.x, bits.y), sim_uniform_double(bits.z, bits.w)};
}

BUGLAB_DEVICE float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    float2 first = curand_normal2(state), second = curand_normal2(state);
    return float4{first.x, first.y, second.x, second.y};
}

BUGLAB_DEVICE double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) {
    double2 first = curand_uniform2_double(state), second = curand_uniform2_double(state);
    return double4{first.x, first.y, second.x, second.y};
}

BUGLAB_DEVICE double4 curand_normal4_double(curandStatePhilox4_32_10 *state) {
    double2 first = curand_normal2_double(state), second = curand_normal2_double(state);
    return double4{first.x, first.y, second.x, second.y};
}
