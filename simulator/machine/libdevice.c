/* The mathematical library: a call to __nv_NAME or __nv_NAMEf becomes one operation, which the C
 * library computes in double precision. buglab/mathematics.h declares them. */
#include "machine/decoder.h"

#include "machine/floats.h"

#include <cuda/include/buglab/special_functions.h>

static double fraction_of(double x) {
    double whole;
    return modf(x, &whole);
}

static double significand_of(double x) {
    int exponent;
    return frexp(x, &exponent);
}

static double exponent_of(double x) {
    int exponent;
    frexp(x, &exponent);
    return exponent;
}

static double quotient_of(double x, double y) {
    int quotient;
    remquo(x, y, &quotient);
    return quotient;
}

static long double norm(double x, double y, double z, double w) {
    return hypotl(hypotl(x, y), hypotl(z, w));
}

/* A missing argument is 0. Floats go through doubles, unless the C library has a quicker way that
 * is good to the last bit or so. */
// clang-format off
#define SAME(X, name) X(name, name(x))
#define QUICK(X, name) X(name, form.type == F32 ? name##f((float)x) : name(x))
#define SAME_OF_TWO(X, name) X(name, name(x, y))
#define SPECIAL(X, name) X(name, buglab_##name(x))
#define FUNCTIONS(X) \
    QUICK(X, sin) QUICK(X, cos) SAME(X, tan) SAME(X, asin) SAME(X, acos) SAME(X, atan) \
    SAME(X, sinh) SAME(X, cosh) SAME(X, tanh) SAME(X, asinh) SAME(X, acosh) SAME(X, atanh) \
    QUICK(X, exp) QUICK(X, exp2) SAME(X, exp10) SAME(X, expm1) SAME(X, cbrt) SAME(X, round) \
    QUICK(X, log) QUICK(X, log2) SAME(X, log10) SAME(X, log1p) SAME(X, logb) \
    SAME(X, erf) SAME(X, erfc) SAME(X, tgamma) SAME(X, j0) SAME(X, j1) SAME(X, y0) SAME(X, y1) \
    X(pow, form.type == F32 ? powf((float)x, (float)y) : pow(x, y)) \
    SAME_OF_TWO(X, atan2) SAME_OF_TWO(X, hypot) SAME_OF_TWO(X, fdim) \
    SAME_OF_TWO(X, fmod) SAME_OF_TWO(X, remainder) SAME_OF_TWO(X, scalb) \
    SPECIAL(X, rcbrt) SPECIAL(X, sinpi) SPECIAL(X, cospi) SPECIAL(X, erfinv) \
    SPECIAL(X, erfcinv) SPECIAL(X, normcdf) SPECIAL(X, normcdfinv) \
    X(lgamma, lgamma_r(x, &(int){0})) \
    X(nextafter, form.type == F32 ? nextafterf((float)x, (float)y) : nextafter(x, y)) \
    X(bessel_j, x < 0 ? NAN : jn((int)x, y)) X(bessel_y, x < 0 ? NAN : yn((int)x, y)) \
    X(modf_fraction, fraction_of(x)) X(remquo_quotient, quotient_of(x, y)) \
    X(frexp_fraction, significand_of(x)) X(frexp_exponent, exponent_of(x)) \
    X(norm3d, norm(x, y, z, 0)) X(norm4d, norm(x, y, z, w)) X(rhypot, 1 / norm(x, y, 0, 0)) \
    X(rnorm3d, 1 / norm(x, y, z, 0)) X(rnorm4d, 1 / norm(x, y, z, w))
// clang-format on

#define DEFINE_SCALAR(name, expression)                                                            \
    SCALAR(compute_##name) {                                                                       \
        UNUSED double x = real_in(form, form.type, a), y = real_in(form, form.type, b),            \
                      z = real_in(form, form.type, c), w = real_in(form, form.type, d);            \
        return real_out(form, (double)(expression));                                               \
    }
FUNCTIONS(DEFINE_SCALAR)

/* The commonest, for a whole warp's floats. */
#define VECTOR_FUNCTIONS(X) X(sin) X(cos) X(exp) X(log) X(pow) X(tanh) X(erf)
#define DEFINE_VECTOR(name)                                                                        \
    static void compute_all_##name(Value *result, const Value *a, const Value *b,                  \
                                   UNUSED const Value *c) {                                        \
        for (int i = 0; i < LANES; i++)                                                            \
            result->narrow[i] =                                                                    \
                (uint32_t)compute_##name((Form){.type = F32}, a->narrow[i], b->narrow[i], 0, 0);   \
    }
VECTOR_FUNCTIONS(DEFINE_VECTOR)

#define LIST_SCALAR(name, expression) {"__nv_" #name, compute_##name},
static const struct {
    const char *name;
    Scalar *scalar;
} LIBRARY[] = {FUNCTIONS(LIST_SCALAR)};

/* Both give NULL if there is none. */
static Scalar *scalar_named(const char *name, Type type) {
    size_t length = strlen(name);
    if (type == F32 && name[--length] != 'f')
        return NULL;
    for (size_t i = 0; i < sizeof LIBRARY / sizeof *LIBRARY; i++)
        if (word_index(LIBRARY[i].name, name, length) == 0)
            return LIBRARY[i].scalar;
    return NULL;
}

static Vector *vector_of(Scalar *scalar, Type type) {
#define CHOOSE_VECTOR(name) scalar == compute_##name ? compute_all_##name:
    return type != F32 ? NULL : VECTOR_FUNCTIONS(CHOOSE_VECTOR) NULL;
}

/* A load or store of a whole parameter of the call. */
static Op parameter_access(Decoder *decoder, OpKind kind, const Operand *parameter, Type type) {
    const Variable *variable = parameter->variable;
    bool fits = variable && variable_is_in_frame(variable) && variable->bytes == type_bytes(type);
    require(decoder, fits);
    return (Op){.kind = kind,
                .form.type = type,
                .space = PARAMETER,
                .source_count = 1,
                .sources = {constant(decoder, 0, false)},
                .offset = fits ? (int64_t)decoder->program->addresses[variable->index] : 0};
}

static void emit_call(Decoder *decoder, Op compute, const Operand *result,
                      const Operand *arguments) {
    Type type = compute.form.type;
    for (; compute.source_count < arguments->count; compute.source_count++) {
        Op load =
            parameter_access(decoder, OP_LOAD_FRAME, &arguments->items[compute.source_count], type);
        load.results[load.result_count++] = temporary(decoder, type == F64);
        compute.sources[compute.source_count] = load.results[0];
        emit(decoder, load);
    }
    compute.results[compute.result_count++] = temporary(decoder, type == F64);
    emit(decoder, compute);
    Op store = parameter_access(decoder, OP_STORE_FRAME, result, type);
    store.sources[store.source_count++] = compute.results[0];
    emit(decoder, store);
}

bool decode_libdevice(Decoder *decoder, const char *name, size_t length) {
    enum { MOST_ARGUMENTS = 4 };
    const Operand *result = operand_item(operand_at(decoder, 0), 0),
                  *callee = operand_at(decoder, 1), *arguments = operand_at(decoder, 2);
    if (word_index("call", name, length) < 0 || callee->kind != OPERAND_FUNCTION ||
        callee->function->is_defined || result->kind != OPERAND_VARIABLE ||
        arguments->kind != OPERAND_LIST || arguments->count > MOST_ARGUMENTS)
        return false;
    Type type = result->variable->bytes == sizeof(float) ? F32 : F64;
    Scalar *scalar = scalar_named(callee->function->name, type);
    if (!scalar)
        return false;
    take_modifier(decoder, "uni");
    emit_call(decoder,
              (Op){.kind = OP_COMPUTE,
                   .form.type = type,
                   .scalar = scalar,
                   .vector = vector_of(scalar, type)},
              result, arguments);
    return true;
}
