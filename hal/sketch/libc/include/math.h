/* The headers in this folder stand in for the C library's wherever a sketch is not built for an
 * AVR. They have only avr-libc's names, so a sketch's own y1, index or random clashes with nothing.
 */
#ifndef SKETCH_MATH_H
#define SKETCH_MATH_H

#define M_E 2.7182818284590452354
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define NAN __builtin_nanf("")
#define INFINITY __builtin_inff()
#define isnan(x) __builtin_isnan(x)
#define isinf(x) __builtin_isinf(x)
#define isfinite(x) __builtin_isfinite(x)
#define signbit(x) __builtin_signbit(x)

#ifdef __cplusplus
extern "C" {
#endif

#define SKETCH_ONE(name)                                                                           \
    double name(double);                                                                           \
    float name##f(float);
#define SKETCH_TWO(name)                                                                           \
    double name(double, double);                                                                   \
    float name##f(float, float);

// clang-format off
SKETCH_ONE(sin) SKETCH_ONE(cos) SKETCH_ONE(tan) SKETCH_ONE(asin) SKETCH_ONE(acos) SKETCH_ONE(atan)
SKETCH_ONE(sinh) SKETCH_ONE(cosh) SKETCH_ONE(tanh) SKETCH_ONE(exp) SKETCH_ONE(log) SKETCH_ONE(log10)
SKETCH_ONE(sqrt) SKETCH_ONE(cbrt) SKETCH_ONE(fabs) SKETCH_ONE(floor) SKETCH_ONE(ceil)
SKETCH_ONE(trunc) SKETCH_ONE(round)
SKETCH_TWO(atan2) SKETCH_TWO(pow) SKETCH_TWO(fmod) SKETCH_TWO(hypot) SKETCH_TWO(fmin)
SKETCH_TWO(fmax) SKETCH_TWO(fdim) SKETCH_TWO(copysign)
long lround(double);
// clang-format on
long lrint(double);
double modf(double, double *);
double ldexp(double, int);
double frexp(double, int *);

static inline double square(double x) {
    return x * x;
}

#ifdef __cplusplus
}
#endif

#endif
