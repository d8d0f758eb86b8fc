#define HEXBENCH_BAUD 500000
#define HEXBENCH_ID 77
// clang-format off
#define HEXBENCH_PINS {40, 12}, {41, 60}
// clang-format on
#include <Hexbench.h>
#include <HexbenchMpu6050.h>
#include <HexbenchServo.h>

extern "C" const char HEXBENCH_FIRMWARE[] = "0123456789abcdef acts";
