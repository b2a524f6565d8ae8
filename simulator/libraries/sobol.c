/* After Bratley and Fox, "Algorithm 659" (1988). A dimension is a primitive polynomial over GF(2)
 * and a few odd numbers to start from. cuRAND takes those from Joe and Kuo's tables, and here they
 * are hashed, which gives the same first two dimensions and other valid ones after those. */
#include "libraries/sobol.h"

#include "checkers/table.h"
#include "libraries/library.h"
#include "ptx/allocation.h"

#include <curand.h>

static int degree_of(uint32_t polynomial) {
    return 31 - __builtin_clz(polynomial);
}

static uint32_t product_modulo(uint32_t a, uint32_t b, uint32_t polynomial) {
    uint32_t product = 0, top = 1U << degree_of(polynomial);
    for (; b; b >>= 1) {
        product ^= b & 1 ? a : 0;
        a <<= 1;
        a ^= a & top ? polynomial : 0;
    }
    return product;
}

static bool is_x_to_the_power_one(uint32_t power, uint32_t polynomial) {
    uint32_t result = 1, square = product_modulo(1, 2, polynomial);
    for (; power; power >>= 1, square = product_modulo(square, square, polynomial))
        result = power & 1 ? product_modulo(result, square, polynomial) : result;
    return result == 1;
}

/* Whether x has the greatest possible order. */
static bool is_primitive(uint32_t polynomial) {
    uint32_t order = (1U << degree_of(polynomial)) - 1;
    if (!is_x_to_the_power_one(order, polynomial))
        return false;
    for (uint32_t factor = 3; factor * factor <= order; factor += 2)
        if (order % factor == 0 && (is_x_to_the_power_one(factor, polynomial) ||
                                    is_x_to_the_power_one(order / factor, polynomial)))
            return false;
    return true;
}

static void fill_directions(unsigned long long *directions, uint32_t polynomial) {
    int degree = polynomial > 1 ? degree_of(polynomial) : SOBOL_BITS;
    for (int i = 0; i < SOBOL_BITS; i++) {
        if (i < degree) {
            uint64_t odd = polynomial > 1 ? hash_mix(hash_mix(1, polynomial), i) >> 32 | 1 : 1;
            directions[i] = odd << (SOBOL_BITS - 1 - i);
            continue;
        }
        directions[i] = directions[i - degree] >> degree;
        for (int back = 1; back <= degree; back++)
            directions[i] ^= polynomial >> (degree - back) & 1 ? directions[i - back] : 0;
    }
}

const unsigned long long *sim_sobol_directions(unsigned dimension) {
    static curandDirectionVectors64_t *all;
    static unsigned made;
    static uint32_t polynomial = 1;
    all = all ? all : zeroed(SOBOL_DIMENSIONS, sizeof *all);
    for (; made <= dimension; made++) {
        fill_directions(all[made], polynomial);
        do
            polynomial += 2;
        while (!is_primitive(polynomial));
    }
    if (dimension >= 2)
        sim_library_remark(REMARK_OTHER_RANDOM_NUMBERS);
    return all[dimension];
}

uint64_t sim_sobol_point(unsigned dimension, uint64_t index) {
    const unsigned long long *directions = sim_sobol_directions(dimension);
    uint64_t point = 0;
    for (uint64_t gray = index ^ index >> 1; gray; gray &= gray - 1)
        point ^= directions[__builtin_ctzll(gray)];
    return point;
}

static curandStatus_t refuse_set(curandDirectionVectorSet_t set, const char *call) {
    if (set == CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 ||
        set == CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6)
        sim_unsupported("cuRAND's scrambled Sobol generators");
    return LIBRARY_FAIL(CURAND_STATUS_OUT_OF_RANGE, call, "%d names no set of this width", set);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t set) {
    if (set != CURAND_DIRECTION_VECTORS_64_JOEKUO6)
        return refuse_set(set, __func__);
    sim_sobol_directions(SOBOL_DIMENSIONS - 1);
    *vectors = (curandDirectionVectors64_t *)sim_sobol_directions(0);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t set) {
    static curandDirectionVectors32_t *all;
    if (set != CURAND_DIRECTION_VECTORS_32_JOEKUO6)
        return refuse_set(set, __func__);
    *vectors = all = all ? all : zeroed(SOBOL_DIMENSIONS, sizeof *all);
    for (unsigned dimension = 0; dimension < SOBOL_DIMENSIONS; dimension++)
        for (int i = 0; i < 32; i++)
            all[dimension][i] = (unsigned)(sim_sobol_directions(dimension)[i] >> 32);
    return CURAND_STATUS_SUCCESS;
}
