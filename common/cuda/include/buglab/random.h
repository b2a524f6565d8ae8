/* What both of cuRAND's APIs share. The runtime reads it as C, and kernels as device code. */
#pragma once

#include <math.h>
#include <vector_types.h>

/* XORWOW, from "Xorshift RNGs" (Journal of Statistical Software, 2003): a 160-bit xorshift
 * register plus a counter. */
typedef struct {
    unsigned counter, bits[5];
} SimXorwow;

enum { SIM_XORWOW_INCREMENT = 362437 };

BUGLAB_DEVICE unsigned sim_xorwow_next(SimXorwow *state) {
    unsigned oldest = state->bits[0], newest = state->bits[4];
    unsigned mixed = oldest ^ (oldest >> 2);
    unsigned fresh = newest ^ (newest << 4) ^ mixed ^ (mixed << 1);
    state->bits[0] = state->bits[1];
    state->bits[1] = state->bits[2];
    state->bits[2] = state->bits[3];
    state->bits[3] = newest;
    state->bits[4] = fresh;
    return fresh + (state->counter += SIM_XORWOW_INCREMENT);
}

/* Uniform in (0, 1]. */
BUGLAB_DEVICE float sim_uniform_float(unsigned bits) {
    return (float)bits * 0x1p-32F + 0x1p-33F;
}

BUGLAB_DEVICE double sim_uniform_double(unsigned low, unsigned high) {
    return (double)(low ^ (unsigned long long)high << 21) * 0x1p-53 + 0x1p-54;
}

/* From a point of a Sobol sequence of 32 or 64 bits. The first is in (0, 1], and the second in
 * (0, 1), for a normal's inverse distribution. */
BUGLAB_DEVICE double sim_quasi_double(unsigned long long point, int bits) {
    return bits == 32 ? (double)(point + 1) * 0x1p-32 : (double)(point >> 11) * 0x1p-53 + 0x1p-54;
}

BUGLAB_DEVICE double sim_quasi_quantile(unsigned long long point, int bits) {
    return bits == 32 ? (double)point * 0x1p-32 + 0x1p-33
                      : (double)(point >> 12) * 0x1p-52 + 0x1p-53;
}

/* Two independent standard normals, by the Box-Muller transform. */
BUGLAB_DEVICE float2 sim_normal_floats(unsigned radius, unsigned angle) {
    float length = sqrtf(-2 * logf(sim_uniform_float(radius)));
    float radians = 2 * (float)M_PI * sim_uniform_float(angle);
    return make_float2(length * sinf(radians), length * cosf(radians));
}

BUGLAB_DEVICE double2 sim_normal_doubles(uint4 bits) {
    double length = sqrt(-2 * log(sim_uniform_double(bits.x, bits.y)));
    double radians = 2 * M_PI * sim_uniform_double(bits.z, bits.w);
    return make_double2(length * sin(radians), length * cos(radians));
}
