/* Laser tag's one message, and its frame: NEC's timing, low bit first, and then a CRC-8. */
#ifndef TAG_MESSAGE_H
#define TAG_MESSAGE_H

#include <stdbool.h>
#include <stdint.h>

/* The first of each sort of sender. Guns have 32 numbers, the programmer one, the others 16. */
#define SENDER_PROGRAMMER 0x00U
#define SENDER_BASE 0x10U
#define SENDER_PACK 0x20U
#define SENDER_GRENADE 0x30U
#define SENDER_GUN 0xE0U

#define COMMAND_SET 0x00U     /* option, value */
#define COMMAND_SHOT 0x10U    /* damage, gun type */
#define COMMAND_RESPAWN 0x11U /* delay in seconds, 0 */
#define COMMAND_PACK 0x12U    /* pack type, amount */

#define PACK_HEALTH 0U
#define PACK_AMMO 1U
#define PACK_TYPES 2U

#define GUN_RIFLE 0U
#define GUN_STUNNER 1U
#define GUN_CANNON 2U
#define GUN_TYPES 3U

#define TEAM_COUNT 16U

/* A header, 40 bits and a closing mark. */
#define TAG_FRAME_MAX 83U

typedef struct {
    uint8_t sender, command, data[2];
} tag_message_t;

/* Returns how many marks and spaces it stored. */
uint8_t tag_encode(tag_message_t message, bool with_crc, uint16_t lengths_us[TAG_FRAME_MAX]);
/* False unless it has just the right length, every mark and space is in time, and the CRC fits. */
bool tag_decode(const uint16_t *lengths_us, uint8_t count, bool with_crc, tag_message_t *message);

#endif
