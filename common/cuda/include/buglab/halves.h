/* A 16-bit float and its pair. cuda_fp16.h and cuda_bf16.h each include this, with their names. */
#include <buglab/halves_on_host.h>
#include <cuda_runtime.h>

/* A function that is one instruction on the device, and one expression on the host. */
#ifdef __CUDA_ARCH__
#define BUGLAB_EITHER(Result, constraint, signature, on_host, instruction, ...)                    \
    BUGLAB_HOST_DEVICE Result signature {                                                          \
        Result result;                                                                             \
        asm(instruction : "=" constraint(result) : __VA_ARGS__);                                   \
        return result;                                                                             \
    }
#else
#define BUGLAB_EITHER(Result, constraint, signature, on_host, ...)                                 \
    BUGLAB_ANYWHERE(Result signature, on_host)
#endif
#define BUGLAB_ANYWHERE(signature, ...)                                                            \
    BUGLAB_HOST_DEVICE signature {                                                                 \
        return __VA_ARGS__;                                                                        \
    }
#define BUGLAB_RAW BUGLAB_TYPE_NAMED(_raw)
#define BUGLAB_PAIR_RAW BUGLAB_TYPE_NAMED(2_raw)
#define BUGLAB_ON_HOST buglab::HalfFormat<BUGLAB_FRACTION_BITS>

/* X(type, its name in functions, in PTX, its constraint, ...) */
#define BUGLAB_HALF_INTEGERS(X, ...)                                                               \
    X(short, short, "s16", "h", __VA_ARGS__)                                                       \
    X(unsigned short, ushort, "u16", "h", __VA_ARGS__)                                             \
    X(int, int, "s32", "r", __VA_ARGS__)                                                           \
    X(unsigned, uint, "u32", "r", __VA_ARGS__)                                                     \
    X(long long, ll, "s64", "l", __VA_ARGS__)                                                      \
    X(unsigned long long, ull, "u64", "l", __VA_ARGS__)

struct __align__(2) BUGLAB_RAW {
    unsigned short x;
};
struct __align__(4) BUGLAB_PAIR_RAW {
    unsigned short x, y;
};

/* It converts to and from every arithmetic type, so `half * float` is ambiguous, as with nvcc. */
struct __align__(2) BUGLAB_HALF {
    BUGLAB_HALF() = default;
    BUGLAB_HOST_DEVICE_MEMBER constexpr BUGLAB_HALF(const BUGLAB_RAW &raw) : __x(raw.x) {}
    template <class Other, int = Other::fraction_bits>
    BUGLAB_HOST_DEVICE_MEMBER explicit BUGLAB_HALF(Other other) : BUGLAB_HALF(float(other)) {}
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_HALF &operator=(const BUGLAB_RAW &raw) {
        return __x = raw.x, *this;
    }
    BUGLAB_HOST_DEVICE_MEMBER void operator=(const BUGLAB_RAW &raw) volatile {
        __x = raw.x;
    }
    BUGLAB_HOST_DEVICE_MEMBER operator BUGLAB_RAW() const volatile {
        return {__x};
    }
    BUGLAB_HOST_DEVICE_MEMBER constexpr operator bool() const {
        return __x & 0x7FFF;
    }
#define BUGLAB_MEMBERS(T, ...)                                                                     \
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_HALF(T value);                                                \
    BUGLAB_HOST_DEVICE_MEMBER operator T() const;
    // clang-format off
    BUGLAB_HALF_INTEGERS(BUGLAB_MEMBERS, )
    BUGLAB_MEMBERS(long) BUGLAB_MEMBERS(unsigned long) BUGLAB_MEMBERS(float)
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_HALF(double value);
    // clang-format on
    BUGLAB_HOST_DEVICE_MEMBER operator char() const;
    BUGLAB_HOST_DEVICE_MEMBER operator signed char() const;
    BUGLAB_HOST_DEVICE_MEMBER operator unsigned char() const;

    enum { fraction_bits = BUGLAB_FRACTION_BITS };

  protected:
    unsigned short __x;
};

struct __align__(4) BUGLAB_PAIR {
    BUGLAB_HALF x, y;

    BUGLAB_PAIR() = default;
    BUGLAB_HOST_DEVICE_MEMBER constexpr BUGLAB_PAIR(const BUGLAB_HALF &x, const BUGLAB_HALF &y)
        : x(x), y(y) {}
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_PAIR(const BUGLAB_PAIR_RAW &raw)
        : x(BUGLAB_RAW{raw.x}), y(BUGLAB_RAW{raw.y}) {}
    BUGLAB_HOST_DEVICE_MEMBER operator BUGLAB_PAIR_RAW() const {
        return __builtin_bit_cast(BUGLAB_PAIR_RAW, *this);
    }
};

/* ---- Conversions */
#define BUGLAB_SAME_BITS(T, name)                                                                  \
    BUGLAB_ANYWHERE(T BUGLAB_NAMED(__, _as_##name)(BUGLAB_HALF a), __builtin_bit_cast(T, a))       \
    BUGLAB_ANYWHERE(BUGLAB_HALF BUGLAB_NAMED(__##name##_as_, )(T a),                               \
                    __builtin_bit_cast(BUGLAB_HALF, a))
BUGLAB_SAME_BITS(short, short)
BUGLAB_SAME_BITS(unsigned short, ushort)

#define BUGLAB_FROM(T, name, type, constraint, suffix, rounding, mode)                             \
    BUGLAB_EITHER(BUGLAB_HALF, "h", BUGLAB_NAMED(__##name##2, suffix)(T a),                        \
                  BUGLAB_RAW{BUGLAB_ON_HOST::rounded(a, buglab::Rounding::rounding)},              \
                  "cvt." mode "." BUGLAB_FORMAT "." type " %0, %1;", constraint(a))
#define BUGLAB_FROM_EACH_WAY(T, name, type, constraint, ...)                                       \
    BUGLAB_FROM(T, name, type, constraint, _rn, rn, "rn")                                          \
    BUGLAB_FROM(T, name, type, constraint, _rz, rz, "rz")                                          \
    BUGLAB_FROM(T, name, type, constraint, _rd, rd, "rm")                                          \
    BUGLAB_FROM(T, name, type, constraint, _ru, ru, "rp")
BUGLAB_HALF_INTEGERS(BUGLAB_FROM_EACH_WAY, )
BUGLAB_FROM_EACH_WAY(float, float, "f32", "f")
BUGLAB_FROM(float, float, "f32", "f", , rn, "rn")
BUGLAB_FROM(double, double, "f64", "d", , rn, "rn")

BUGLAB_EITHER(float, "f", BUGLAB_NAMED(__, 2float)(BUGLAB_HALF a),
              BUGLAB_ON_HOST::value_of(BUGLAB_RAW(a).x), "cvt.f32." BUGLAB_FORMAT " %0, %1;",
              "h"(a))
#define BUGLAB_TRUNCATION(T, name, type, constraint, ...)                                          \
    BUGLAB_EITHER(T, constraint, BUGLAB_NAMED(__, 2##name##_rz)(BUGLAB_HALF a),                    \
                  buglab::truncated<T>(a), "cvt.rzi." type ".f32 %0, %1;", "f"(float(a)))
BUGLAB_HALF_INTEGERS(BUGLAB_TRUNCATION, )
BUGLAB_TRUNCATION(signed char, char, "s8", "c")
BUGLAB_TRUNCATION(unsigned char, uchar, "u8", "c")

#define BUGLAB_CONSTRUCTOR(T, function)                                                            \
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_HALF::BUGLAB_HALF(T value) : __x(function(value).__x) {}
#define BUGLAB_CONVERSION(T, function)                                                             \
    BUGLAB_HOST_DEVICE_MEMBER BUGLAB_HALF::operator T() const {                                    \
        return function(*this);                                                                    \
    }
#define BUGLAB_BOTH_WAYS(T, name, ...)                                                             \
    BUGLAB_CONSTRUCTOR(T, BUGLAB_NAMED(__##name##2, _rn))                                          \
    BUGLAB_CONVERSION(T, BUGLAB_NAMED(__, 2##name##_rz))
BUGLAB_HALF_INTEGERS(BUGLAB_BOTH_WAYS, )
BUGLAB_BOTH_WAYS(long, ll)
BUGLAB_BOTH_WAYS(unsigned long, ull)
BUGLAB_CONSTRUCTOR(float, BUGLAB_NAMED(__float2, ))
BUGLAB_CONSTRUCTOR(double, BUGLAB_NAMED(__double2, ))
BUGLAB_CONVERSION(float, BUGLAB_NAMED(__, 2float))
BUGLAB_CONVERSION(char, BUGLAB_NAMED(__, 2char_rz))
BUGLAB_CONVERSION(signed char, BUGLAB_NAMED(__, 2char_rz))
BUGLAB_CONVERSION(unsigned char, BUGLAB_NAMED(__, 2uchar_rz))

#define BUGLAB_PAIR_FROM(before, after, parameters, ...)                                           \
    BUGLAB_ANYWHERE(BUGLAB_PAIR BUGLAB_NAMED(before, after) parameters, {__VA_ARGS__})
BUGLAB_PAIR_FROM(make_, 2, (BUGLAB_HALF x, BUGLAB_HALF y), x, y)
BUGLAB_PAIR_FROM(__halves2, 2, (BUGLAB_HALF x, BUGLAB_HALF y), x, y)
BUGLAB_PAIR_FROM(__floats2, 2_rn, (float x, float y), x, y)
BUGLAB_PAIR_FROM(__float22, 2_rn, (float2 a), a.x, a.y)
BUGLAB_PAIR_FROM(__float2, 2_rn, (float a), a, a)
BUGLAB_PAIR_FROM(__low2, 2, (BUGLAB_PAIR a), a.x, a.x)
BUGLAB_PAIR_FROM(__high2, 2, (BUGLAB_PAIR a), a.y, a.y)
BUGLAB_PAIR_FROM(__lows2, 2, (BUGLAB_PAIR a, BUGLAB_PAIR b), a.x, b.x)
BUGLAB_PAIR_FROM(__highs2, 2, (BUGLAB_PAIR a, BUGLAB_PAIR b), a.y, b.y)
BUGLAB_ANYWHERE(BUGLAB_PAIR __lowhigh2highlow(BUGLAB_PAIR a), {a.y, a.x})
BUGLAB_ANYWHERE(BUGLAB_HALF BUGLAB_NAMED(__low2, )(BUGLAB_PAIR a), a.x)
BUGLAB_ANYWHERE(BUGLAB_HALF BUGLAB_NAMED(__high2, )(BUGLAB_PAIR a), a.y)
BUGLAB_ANYWHERE(float __low2float(BUGLAB_PAIR a), a.x)
BUGLAB_ANYWHERE(float __high2float(BUGLAB_PAIR a), a.y)
BUGLAB_ANYWHERE(float2 BUGLAB_NAMED(__, 22float2)(BUGLAB_PAIR a), {a.x, a.y})

#include <buglab/half_arithmetic.h>

#undef BUGLAB_HALF
#undef BUGLAB_PAIR
#undef BUGLAB_NAMED
#undef BUGLAB_TYPE_NAMED
#undef BUGLAB_FORMAT
#undef BUGLAB_FRACTION_BITS
