#define HEXBENCH_BAUD 500000
#define HEXBENCH_ID 77
#define HEXBENCH_IR_LENGTHS 6
#define HEXBENCH_IR_RECEIVERS 2
// clang-format off
#define HEXBENCH_PINS {40, 12}, {41, 60}
// clang-format on
#include <Hexbench.h>
#include <HexbenchInfrared.h>
#include <HexbenchMpu6050.h>
#include <HexbenchServo.h>

extern "C" const char HEXBENCH_FIRMWARE[] = "0123456789abcdef acts";
