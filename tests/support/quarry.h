/* Scenarios for hunts, on tests/firmware/quarry.c. */
#pragma once

#include "program.h"

#define QUARRY_WAITS "wait '1.5s'; calm(); wait '1.5s'; "
#define NO_GAP "test('no gap', function() " QUARRY_WAITS "expect(bo.probe.gap, 0) end)\n"
#define SURVIVES "test('survives', function() " QUARRY_WAITS "end)\n"

/* Has ada, who sends, and bo and cy, with those keys of a kind. */
static inline void put_quarry(const char *path, const char *keys, const char *rest) {
    g_autofree char *text =
        g_strdup_printf("local kind = { firmware = '" TEST_FIRMWARE(
                            "quarry.c") "', %s }\n"
                                        "local ada = device { name = 'ada', kind = kind }\n"
                                        "local bo = device { name = 'bo', kind = kind }\n"
                                        "local cy = device { name = 'cy', kind = kind }\n%s",
                        keys, rest);
    put_file(path, text);
}
