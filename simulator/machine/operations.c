#include "machine/operations.h"

#include "machine/floats.h"

#include <fenv.h>

static const Operation OPERATIONS[] = {
    {"mov", "tt", move, move, NULL},
    {"selp", "tttp", choose, choose, NULL},
    {"add", "ttt", integer_add, float_add, NULL},
    {"sub", "ttt", integer_sub, float_sub, NULL},
    {"mul", "wtt", integer_mul, float_mul, PRODUCT_PARTS},
    {"mad", "wttw", integer_mad, float_fma, PRODUCT_PARTS},
    {"fma", "tttt", NULL, float_fma, NULL},
    {"mul24", "ttt", mul24, NULL, "lo hi"},
    {"mad24", "tttt", mad24, NULL, "lo hi"},
    {"sad", "tttt", sum_of_difference, NULL, NULL},
    {"div", "ttt", integer_div, float_div, "full approx"},
    {"rem", "ttt", integer_rem, NULL, NULL},
    {"abs", "tt", integer_abs, float_abs, NULL},
    {"neg", "tt", integer_neg, float_neg, NULL},
    {"min", "ttt", integer_min, float_min, "- NaN"},
    {"max", "ttt", integer_max, float_max, "- NaN"},
    {"dp4a", "ttsu", dot_of_bytes, NULL, NULL},
    {"and", "ttt", bit_and, NULL, NULL},
    {"or", "ttt", bit_or, NULL, NULL},
    {"xor", "ttt", bit_xor, NULL, NULL},
    {"not", "tt", bit_not, NULL, NULL},
    {"cnot", "tt", is_zero, NULL, NULL},
    {"lop3", "ttttu", look_up_bits, NULL, NULL},
    {"shl", "ttu", shift_left, NULL, NULL},
    {"shr", "ttu", shift_right, NULL, NULL},
    {"shf", "tttu", funnel_shift, NULL, "l r"},
    {"prmt", "tttt", permute_bytes, NULL, NULL},
    {"popc", "ut", count_ones, NULL, NULL},
    {"clz", "ut", count_leading_zeros, NULL, NULL},
    {"bfind", "ut", find_top_bit, NULL, "- shiftamt"},
    {"brev", "tt", reverse_bits, NULL, NULL},
    {"bfe", "ttuu", extract_field, NULL, NULL},
    {"bfi", "tttuu", insert_field, NULL, NULL},
    {"bmsk", "tuu", make_mask, NULL, "clamp wrap"},
    {"copysign", "ttt", NULL, copy_sign, NULL},
    {"testp", "pt", NULL, float_test, FLOAT_CLASSES},
    {"rcp", "tt", NULL, float_rcp, "approx"},
    {"sqrt", "tt", NULL, float_sqrt, "approx"},
    {"rsqrt", "tt", NULL, float_rsqrt, "approx"},
    {"sin", "tt", NULL, float_sin, "approx"},
    {"cos", "tt", NULL, float_cos, "approx"},
    {"lg2", "tt", NULL, float_log2, "approx"},
    {"ex2", "tt", NULL, float_exp2, "approx"},
    {"tanh", "tt", NULL, float_tanh, "approx"},
    {".compare", "ptt", integer_compare, float_compare, COMPARISONS},
    {".from_integer", "ts", integer_to_integer, integer_to_float, NULL},
    {".from_float", "ts", float_to_integer, float_to_float, NULL},
    {".differences", "tssu", differences_of_parts, NULL, NULL},
    {".to_pair", "tss", NULL, floats_to_pair, NULL},
    {".addc", "tttu", add_carrying, NULL, NULL},
    {".subc", "tttu", sub_borrowing, NULL, NULL},
    {".pack", NULL, pack, NULL, NULL},
    {".unpack", NULL, unpack, NULL, NULL},
    {".exch", NULL, exchange, NULL, NULL},
    {".cas", NULL, compare_and_swap, NULL, NULL},
    {".inc", NULL, count_round, NULL, NULL},
};

const Operation *operation_named(const char *name, size_t length) {
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
        if (word_index(OPERATIONS[i].name, name, length) == 0)
            return &OPERATIONS[i];
    return NULL;
}

/* The commonest forms. Each is the scalar function itself, specialised by the compiler:
 * X(scalar, type, second type, variant, then the widths of the result and three sources). */
// clang-format off
#define N narrow
#define W wide
#define COMPARISONS_OF(X, scalar, type, V) \
    X(scalar, type, NO_TYPE, EQ, N, V, V, N) X(scalar, type, NO_TYPE, NE, N, V, V, N) \
    X(scalar, type, NO_TYPE, LT, N, V, V, N) X(scalar, type, NO_TYPE, LE, N, V, V, N) \
    X(scalar, type, NO_TYPE, GT, N, V, V, N) X(scalar, type, NO_TYPE, GE, N, V, V, N)
#define UNORDERED_COMPARISONS_OF(X, type, V) \
    X(float_compare, type, NO_TYPE, NEU, N, V, V, N) \
    X(float_compare, type, NO_TYPE, LTU, N, V, V, N) X(float_compare, type, NO_TYPE, LEU, N, V, V, N) \
    X(float_compare, type, NO_TYPE, GTU, N, V, V, N) X(float_compare, type, NO_TYPE, GEU, N, V, V, N)
#define OF_ANY_INTEGER(X, type, V) \
    X(integer_add, type, NO_TYPE, 0, V, V, V, N) X(integer_sub, type, NO_TYPE, 0, V, V, V, N) \
    X(integer_mul, type, NO_TYPE, 0, V, V, V, N) X(integer_mad, type, NO_TYPE, 0, V, V, V, V) \
    X(integer_min, type, NO_TYPE, 0, V, V, V, N) X(integer_max, type, NO_TYPE, 0, V, V, V, N) \
    X(shift_right, type, NO_TYPE, 0, V, V, N, N) X(integer_div, type, NO_TYPE, 0, V, V, V, N) \
    X(integer_rem, type, NO_TYPE, 0, V, V, V, N) COMPARISONS_OF(X, integer_compare, type, V)
#define OF_BITS(X, type, V) \
    X(move, type, NO_TYPE, 0, V, V, N, N) X(choose, type, NO_TYPE, 0, V, V, V, N) \
    X(bit_and, type, NO_TYPE, 0, V, V, V, N) X(bit_or, type, NO_TYPE, 0, V, V, V, N) \
    X(bit_xor, type, NO_TYPE, 0, V, V, V, N) X(shift_left, type, NO_TYPE, 0, V, V, N, N) \
    X(bit_not, type, NO_TYPE, 0, V, V, N, N)
#define OF_FLOATS(X, type, V) \
    X(float_add, type, NO_TYPE, 0, V, V, V, N) X(float_sub, type, NO_TYPE, 0, V, V, V, N) \
    X(float_mul, type, NO_TYPE, 0, V, V, V, N) X(float_div, type, NO_TYPE, 0, V, V, V, N) \
    X(float_min, type, NO_TYPE, 0, V, V, V, N) X(float_max, type, NO_TYPE, 0, V, V, V, N) \
    X(float_neg, type, NO_TYPE, 0, V, V, N, N) X(float_abs, type, NO_TYPE, 0, V, V, N, N) \
    X(float_sqrt, type, NO_TYPE, 0, V, V, N, N) X(float_fma, type, NO_TYPE, 0, V, V, V, V) \
    X(float_rcp, type, NO_TYPE, 0, V, V, N, N) \
    X(integer_to_float, type, S32, 0, V, N, N, N) X(integer_to_float, type, U32, 0, V, N, N, N) \
    COMPARISONS_OF(X, float_compare, type, V) UNORDERED_COMPARISONS_OF(X, type, V)
#define OF_32_BITS(X, type, doubled) \
    X(integer_mul, type, NO_TYPE, HIGH_HALF, N, N, N, N) \
    X(integer_mul, type, NO_TYPE, WHOLE_PRODUCT, W, N, N, N) \
    X(integer_mad, type, NO_TYPE, WHOLE_PRODUCT, W, N, N, W) \
    X(integer_to_integer, doubled, type, 0, W, N, N, N)
#define OF_SMALL_INTEGERS(X, type, byte, half) \
    X(integer_to_integer, type, byte, 0, N, N, N, N) \
    X(integer_to_integer, type, half, 0, N, N, N, N) COMPARISONS_OF(X, integer_compare, half, N)
#define VECTOR_FORMS(X) \
    OF_ANY_INTEGER(X, S32, N) OF_ANY_INTEGER(X, U32, N) \
    OF_ANY_INTEGER(X, S64, W) OF_ANY_INTEGER(X, U64, W) \
    OF_BITS(X, U32, N) OF_BITS(X, U64, W) OF_FLOATS(X, F32, N) OF_FLOATS(X, F64, W) \
    OF_32_BITS(X, S32, S64) OF_32_BITS(X, U32, U64) \
    OF_SMALL_INTEGERS(X, S32, S8, S16) OF_SMALL_INTEGERS(X, U32, U8, U16) \
    X(integer_neg, S32, NO_TYPE, 0, N, N, N, N) X(integer_abs, S32, NO_TYPE, 0, N, N, N, N) \
    X(integer_to_integer, U32, U64, 0, N, W, N, N) X(bit_not, PRED, NO_TYPE, 0, N, N, N, N) \
    X(integer_to_integer, U16, U32, 0, N, N, N, N) \
    X(float_to_float, F32, BF16, 0, N, N, N, N) \
    X(float_to_float, F32, F16, 0, N, N, N, N) X(float_to_float, BF16, F32, 0, N, N, N, N) \
    X(unpack, U32, NO_TYPE, 0, N, W, N, N) X(unpack, U32, NO_TYPE, 1, N, W, N, N) \
    X(unpack, U16, NO_TYPE, 0, N, N, N, N) X(unpack, U16, NO_TYPE, 1, N, N, N, N) \
    X(differences_of_parts, U32, U32, VIDEO_ADDS, N, N, N, N) \
    X(pack, U32, NO_TYPE, 2, W, N, N, N) X(pack, U16, NO_TYPE, 2, N, N, N, N) \
    X(float_to_float, F64, F32, 0, W, N, N, N) X(float_to_float, F32, F64, 0, N, W, N, N)

#define DEFINE_VECTOR(scalar, T, S, V, R, A, B, C) \
    VECTORISED static void scalar##_##T##_##S##_##V(Value *result, const Value *a, const Value *b, \
                                                    const Value *c) { \
        _Pragma("GCC ivdep") for (int i = 0; i < LANES; i++) \
            result->R[i] = scalar((Form){.type = (T), .source = (S), .variant = (V)}, \
                                  a->A[i], b->B[i], c->C[i], 0); \
    }
VECTOR_FORMS(DEFINE_VECTOR)

/* Rounding a float to a whole number: X(scalar, type, rounding). */
#define WHOLE_FORMS(X) \
    X(float_to_integer, S32, TO_ZERO) X(float_to_integer, U32, TO_ZERO) \
    X(float_to_integer, S32, TO_NEAREST) X(float_to_float, F32, TO_NEAREST) \
    X(float_to_float, F32, DOWNWARD)
#define WHOLE_FORM(T, R) {.type = (T), .source = F32, .rounding = (R), .is_integral = true}
#define DEFINE_WHOLE(scalar, T, R) \
    VECTORISED static void scalar##_##T##_##R(Value *result, const Value *a, \
                                              UNUSED const Value *b, UNUSED const Value *c) { \
        _Pragma("GCC ivdep") for (int i = 0; i < LANES; i++) \
            result->narrow[i] = scalar((Form)WHOLE_FORM(T, R), a->narrow[i], 0, 0, 0); \
    }
WHOLE_FORMS(DEFINE_WHOLE)
#define LIST_WHOLE(scalar, T, R) {scalar, WHOLE_FORM(T, R), {false}, scalar##_##T##_##R},

#define IS_WIDE(member) (sizeof(*((Value *)NULL)->member) == sizeof(uint64_t))
#define LIST_VECTOR(scalar, T, S, V, R, A, B, C) \
    {scalar, {.type = (T), .source = (S), .variant = (V)}, \
     {IS_WIDE(R), IS_WIDE(A), IS_WIDE(B), IS_WIDE(C)}, scalar##_##T##_##S##_##V},
// clang-format on

static const struct {
    Scalar *scalar;
    Form form;
    bool is_wide[4];
    Vector *vector;
} VECTORS[] = {VECTOR_FORMS(LIST_VECTOR) WHOLE_FORMS(LIST_WHOLE)};

static Vector *vector_for(const Op *op) {
    Form form = op->form;
    Scalar *scalar = op->scalar;
    /* These do not look at what the bits mean. */
    if (scalar == move || scalar == choose || scalar == bit_and || scalar == bit_or ||
        scalar == bit_xor)
        form.type = op->results[0].is_wide ? U64 : U32;
    if (form.type >= B8 && form.type <= B64)
        form.type += U8 - B8;
    bool is_wide[4] = {op->results[0].is_wide};
    for (int i = 0; i < op->source_count && i < 3; i++)
        is_wide[i + 1] = op->sources[i].is_wide;
    for (size_t i = 0; i < sizeof VECTORS / sizeof *VECTORS; i++)
        if (VECTORS[i].scalar == scalar && memcmp(&VECTORS[i].form, &form, sizeof form) == 0 &&
            memcmp(VECTORS[i].is_wide, is_wide, sizeof is_wide) == 0)
            return VECTORS[i].vector;
    return NULL;
}

static Flow flow_of(const Op *op) {
    static const struct {
        Scalar *scalar;
        Flow flow;
    } flows[] = {{integer_mul, FLOW_PRODUCT},   {choose, FLOW_CHOICE},
                 {bit_and, FLOW_AND},           {bit_or, FLOW_OR},
                 {move, FLOW_MOVES_1},          {integer_to_integer, FLOW_MOVES_1},
                 {shift_left, FLOW_MOVES_1},    {shift_right, FLOW_MOVES_1},
                 {extract_field, FLOW_MOVES_1}, {unpack, FLOW_MOVES_1},
                 {funnel_shift, FLOW_MOVES_2},  {permute_bytes, FLOW_MOVES_2},
                 {insert_field, FLOW_MOVES_2},  {pack, FLOW_MOVES_4}};
    for (size_t i = 0; i < sizeof flows / sizeof *flows && !op->form.saturates; i++)
        if (flows[i].scalar == op->scalar)
            return flows[i].flow;
    return FLOW_MIXES;
}

void operation_prepare(Op *op) {
    Scalar *scalar = op->scalar;
    op->vector = op->vector ? op->vector : vector_for(op);
    op->flow = flow_of(op);
    op->keeps_provenance =
        scalar == move || scalar == integer_add || scalar == bit_or || scalar == integer_mad;
    op->may_be_non_finite = type_is_float(op->form.type) && op->flow == FLOW_MIXES &&
                            op->source_count > 0 && scalar != float_compare &&
                            scalar != float_test && scalar != copy_sign && scalar != float_min &&
                            scalar != float_max && scalar != float_neg && scalar != float_abs;
}

uint64_t operation_apply(const Op *op, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    if (!op->is_pair)
        return op->scalar(op->form, a, b, c, d);
    Form half = op->form;
    half.type = half.type == F16X2 ? F16 : BF16;
    return op->scalar(half, a >> 16, b >> 16, c >> 16, 0) << 16 |
           (uint16_t)op->scalar(half, a, b, c, 0);
}

static void run_lane_by_lane(const Op *op, Value *result, const Value *const sources[4],
                             Lanes lanes) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    bool sets_mode =
        op->form.rounding != TO_NEAREST && op->form.type >= F32 && !op->form.is_integral;
    if (sets_mode)
        fesetround(modes[op->form.rounding]);
    FOR_EACH_LANE (lane, lanes) {
        uint64_t bits[4];
        for (int i = 0; i < 4; i++)
            bits[i] = value_get(sources[i], op->sources[i].is_wide, lane);
        value_set(result, op->results[0].is_wide, lane,
                  operation_apply(op, bits[0], bits[1], bits[2], bits[3]));
    }
    if (sets_mode)
        fesetround(FE_TONEAREST);
}

VECTORISED void operation_run(const Op *op, Value *result, const Value *const sources[4],
                              Lanes lanes) {
    Unwritten state;
    Provenance provenance = {0};
    bool is_unwritten = lanes & (sources[0]->unwritten.lanes | sources[1]->unwritten.lanes |
                                 sources[2]->unwritten.lanes | sources[3]->unwritten.lanes);
    if (is_unwritten)
        operation_unwritten(&state, op, sources, lanes);
    if (lanes & (sources[0]->provenance.lanes | sources[1]->provenance.lanes |
                 sources[2]->provenance.lanes))
        provenance = operation_provenance(op, sources, lanes);
    if (op->vector && lanes == ALL_LANES) {
        op->vector(result, sources[0], sources[1], sources[2]);
    } else if (op->vector) {
        Value all;
        op->vector(&all, sources[0], sources[1], sources[2]);
        value_blend(result, &all, op->results[0].is_wide, lanes);
    } else {
        run_lane_by_lane(op, result, sources, lanes);
    }
    value_clear_marks(result, lanes);
    if (is_unwritten && lanes == ALL_LANES && state.lanes)
        result->unwritten = state;
    else if (is_unwritten)
        value_mark(result, lanes, state);
    provenance_set(&result->provenance, lanes, provenance);
}
