/* The cuBLAS routines for one type of element. The including file first defines:
 *
 *   Element, Value, Real    the type as cuBLAS spells it, as C computes with it, and its real part
 *   IS_COMPLEX              0 or 1
 *   UPPER, LOWER            its letter in cuBLAS's and in CBLAS's names
 *   NORM_UPPER              the letters that start the names of its norms
 *   REAL_LOWER              for a complex type, the letter of its real part */
#pragma once

#include "libraries/blas_call.h"

#include <cblas.h>
#include <tgmath.h>

#define PASTE(a, b, c) a##b##c
#define JOIN(a, b, c) PASTE(a, b, c)
#define LOAD_CBLAS(name) LAZY_FUNCTION(&sim_cblas, name)

#define CUBLAS(name) JOIN(cublas, UPPER, name)
#define CBLAS(name) LOAD_CBLAS(JOIN(cblas_, LOWER, name))

/* CBLAS takes a complex scalar by address, and a real one by value. */
#if IS_COMPLEX
#define SCALAR(pointer) REACH(pointer)

static Value value_of(const Element *element) {
    return __builtin_complex(element->x, element->y);
}

static Element element_of(Value value) {
    return (Element){creal(value), cimag(value)};
}
#else
#define SCALAR(pointer) (*REACH(pointer))

static Value value_of(const Element *element) {
    return *element;
}

static Element element_of(Value value) {
    return value;
}
#endif

#define NUMBERS (sizeof(Real) == sizeof(float) ? SIM_FLOATS : SIM_DOUBLES)
#define BEGIN(handle) sim_blas_begin(handle, __func__, sizeof(Element), NUMBERS)

static bool use_element(BlasCall *call, const Element *scalar, BlasUse use) {
    return sim_blas_scalar(call, scalar, sizeof *scalar, NUMBERS, use);
}

static bool use_real(BlasCall *call, const Real *scalar, BlasUse use) {
    return sim_blas_scalar(call, scalar, sizeof *scalar, NUMBERS, use);
}

static Value conjugate_if(bool conjugate, Value value) {
    return conjugate ? (Value)conj(value) : value;
}

#include "libraries/blas_matrices.h"
#include "libraries/blas_vectors.h"

#include "libraries/blas_solvers.h"
