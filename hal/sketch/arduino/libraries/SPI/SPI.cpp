#define SKETCH_WITHOUT_STD
#include "SPI.h"

SPIClass SPI;
