/* What is sent on a port that leads nowhere, as lines of the log. */
#ifndef SKETCH_UNWIRED_LOG_H
#define SKETCH_UNWIRED_LOG_H

#include <sketch_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UNWIRED_SERIAL 0xFEU /* in place of a SoftwareSerial's pin */

/* A line ends at a newline, after a pause, or when it is long. Other bytes than text show in hex.
 */
void unwired_log(uint8_t pin, uint8_t byte);

#ifdef __cplusplus
}
#endif

#endif
