/* The instructions that compute one register from others, by name. */
#pragma once

#include "machine/op.h"

typedef struct {
    const char *name;
    /* The type of the result, then of each source: t is the instruction's type, s its second type,
     * w twice its width if .wide, u is u32 and p a predicate. */
    const char *signature;
    Scalar *on_integers, *on_floats; /* NULL where there is none */
    const char *variants;            /* its own modifiers, or NULL; with none it is variant 0 */
} Operation;

/* Names that start with a dot are the decoder's own. NULL if there is none. */
const Operation *operation_named(const char *name, size_t length);
/* Fills in what follows from an OP_COMPUTE's scalar, form and widths. */
void operation_prepare(Op *op);

/* Runs an OP_COMPUTE for `lanes`, and leaves the others as they are. */
void operation_run(const Op *op, Value *result, const Value *const sources[4], Lanes lanes);
/* In one lane, in the default rounding mode. */
uint64_t operation_apply(const Op *op, uint64_t a, uint64_t b, uint64_t c, uint64_t d);

/* marks.c */
void operation_unwritten(Unwritten *state, const Op *op, const Value *const sources[4],
                         Lanes lanes);
Provenance operation_provenance(const Op *op, const Value *const sources[4], Lanes lanes);
/* The lanes where it has made a NaN from no NaN, which `nans` also gets, or an infinity from finite
 * numbers. */
Lanes operation_non_finite(const Op *op, const Value *result, const Value *const sources[4],
                           Lanes lanes, Lanes *nans);
