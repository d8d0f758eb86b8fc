/* B0 to B11111111, with and without zeros in front. */
#ifndef SKETCH_BINARY_H
#define SKETCH_BINARY_H

#define SKETCH_BINARY(digits) B##digits = 0b##digits,
#define SKETCH_BITS1(bits) SKETCH_BINARY(bits##0) SKETCH_BINARY(bits##1)
#define SKETCH_BITS2(bits) SKETCH_BITS1(bits##0) SKETCH_BITS1(bits##1)
#define SKETCH_BITS3(bits) SKETCH_BITS2(bits##0) SKETCH_BITS2(bits##1)
#define SKETCH_BITS4(bits) SKETCH_BITS3(bits##0) SKETCH_BITS3(bits##1)
#define SKETCH_BITS5(bits) SKETCH_BITS4(bits##0) SKETCH_BITS4(bits##1)
#define SKETCH_BITS6(bits) SKETCH_BITS5(bits##0) SKETCH_BITS5(bits##1)
#define SKETCH_BITS7(bits) SKETCH_BITS6(bits##0) SKETCH_BITS6(bits##1)
#define SKETCH_BITS8(bits) SKETCH_BITS7(bits##0) SKETCH_BITS7(bits##1)

// clang-format off
enum {
    SKETCH_BITS1() SKETCH_BITS2() SKETCH_BITS3() SKETCH_BITS4()
    SKETCH_BITS5() SKETCH_BITS6() SKETCH_BITS7() SKETCH_BITS8()
};
// clang-format on

#endif
