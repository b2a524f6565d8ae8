/* The type and modifiers of an arithmetic instruction. */
#pragma once

#include "machine/value.h"
#include "ptx/types.h"

#define ROUNDINGS "rn rz rm rp"
typedef enum __attribute__((packed)) { TO_NEAREST, TO_ZERO, DOWNWARD, UPWARD } Rounding;

#define COMPARISONS "eq ne lt le gt ge equ neu ltu leu gtu geu num nan lo ls hi hs"
enum { EQ, NE, LT, LE, GT, GE, EQU, NEU, LTU, LEU, GTU, GEU, NUMBERS, NANS, LO, LS, HI, HS };

#define PRODUCT_PARTS "lo hi wide"
enum { LOW_HALF, HIGH_HALF, WHOLE_PRODUCT };

enum { VIDEO_ADDS = 1, VIDEO_OF_HALVES = 2 };

typedef struct {
    Type type, source;
    uint8_t variant; /* an index into the instruction's own list of modifiers */
    Rounding rounding;
    bool is_integral;                   /* .rni and its like */
    bool flushes, saturates, rectifies; /* .ftz, .sat, .relu */
} Form;

/* What an instruction computes in one lane, from the bits of its sources. */
typedef uint64_t Scalar(Form form, uint64_t a, uint64_t b, uint64_t c, uint64_t d);
/* The same for every lane. */
typedef void Vector(Value *result, const Value *a, const Value *b, const Value *c);

#define UNUSED __attribute__((unused))
#define SCALAR(name)                                                                               \
    INLINE uint64_t name(UNUSED Form form, UNUSED uint64_t a, UNUSED uint64_t b,                   \
                         UNUSED uint64_t c, UNUSED uint64_t d)
