/* The lines that a game sends to the controller, and the controller's answer. */
#ifndef CHILL_COMMAND_H
#define CHILL_COMMAND_H

#include <stdbool.h>
#include <stdint.h>

#define COMMAND_BAUD UINT32_C(9600)
#define COMMAND_GREETING "0,0"
#define COMMAND_REFUSAL "-1,-1"
#define COMMAND_GREETING_EVERY_MS 350U
#define COMMAND_PATIENCE_MS 1000U /* after which a line counts as ended */
#define COMMAND_ANSWER_BYTES 11U

/* The first three have their numbers on the wire. */
enum {
    COMMAND_NONE,
    COMMAND_FINE,
    COMMAND_DIED,
    COMMAND_TONE,
    COMMAND_BAD
};

/* All zero at the start. */
typedef struct {
    char line[12]; /* the start of a longer one is enough to judge it */
    uint8_t length;
    uint32_t heard_ms;
    uint16_t hz; /* of the latest COMMAND_TONE */
} command_reader_t;

/* Both return a COMMAND_ value. */
uint8_t command_take(command_reader_t *reader, char letter, uint32_t now_ms);
uint8_t command_give_up(command_reader_t *reader, uint32_t now_ms);

/* Writes two hundredths as "0.42,1.00", CR and LF. */
void command_answer(uint8_t x, uint8_t y, char answer[COMMAND_ANSWER_BYTES]);

#endif
