/* Sobol's sequences on the device, as a part of curand_kernel.h. */
#pragma once

#include <buglab/random.h>

/* It has the real state's size. */
template <class Word> struct SimSobol {
    Word index, point, unused;
    Word directions[8 * sizeof(Word)];
};

typedef SimSobol<unsigned> curandStateSobol32, curandStateSobol32_t;
typedef SimSobol<unsigned long long> curandStateSobol64, curandStateSobol64_t;

template <class Word> BUGLAB_DEVICE void skipahead(unsigned long long n, SimSobol<Word> *state) {
    Word index = state->index += n, point = 0;
    for (Word gray = index ^ index >> 1; gray; gray &= gray - 1)
        point ^= state->directions[__builtin_ctzll(gray)];
    state->point = point;
}

template <class Word>
BUGLAB_DEVICE void curand_init(const Word *directions, unsigned long long offset,
                               SimSobol<Word> *state) {
    for (unsigned i = 0; i < 8 * sizeof(Word); i++)
        state->directions[i] = directions[i];
    state->index = state->unused = 0;
    skipahead(offset, state);
}

/* In Gray-code order, each point differs from the last by one direction. */
template <class Word> BUGLAB_DEVICE Word curand(SimSobol<Word> *state) {
    Word point = state->point, next = ++state->index;
    state->point = next ? point ^ state->directions[__builtin_ctzll(next)] : 0;
    return point;
}

template <class Word> BUGLAB_DEVICE float curand_uniform(SimSobol<Word> *state) {
    return sim_uniform_float(curand(state) >> (8 * sizeof(Word) - 32));
}

template <class Word> BUGLAB_DEVICE double curand_uniform_double(SimSobol<Word> *state) {
    return sim_quasi_double(curand(state), 8 * sizeof(Word));
}

template <class Word> BUGLAB_DEVICE double curand_normal_double(SimSobol<Word> *state) {
    return normcdfinv(sim_quasi_quantile(curand(state), 8 * sizeof(Word)));
}

template <class Word> BUGLAB_DEVICE float curand_normal(SimSobol<Word> *state) {
    return (float)curand_normal_double(state);
}
