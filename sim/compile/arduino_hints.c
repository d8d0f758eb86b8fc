#include "arduino_hints.h"
#include "longs.h"
void arduino_explain(GString *messages, const firmware_source_t *source, const plan_t *plan) {
    (void)source;
    (void)plan;
    longs_restore(messages);
}
