#include "input.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e12

/* An event's data is these, and then the bytes. */
typedef struct {
    double value, pitch_deg, roll_deg, x_m, y_m, heading_deg;
} numbers_t;

void input_trace(const input_t *input, world_t *world) {
    if (!trace_wants(&world->trace, EVENT_HAND)) {
        return;
    }
    const numbers_t numbers = {
        input->value,     input->attitude.pitch_deg, input->attitude.roll_deg,
        input->place.x_m, input->place.y_m,          input->place.heading_deg};
    g_autoptr(GByteArray) data =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)&numbers, sizeof numbers);
    g_byte_array_append(data, input->bytes, input->size);
    TRACE(&world->trace, EVENT_HAND, .time_us = world->now_us, .device = NO_DEVICE,
          .origin = input->device, .number = input->number, .code = input->kind, .data = data->data,
          .size = data->len);
}

bool input_of_event(const event_t *event, input_t *input) {
    double all[sizeof(numbers_t) / sizeof(double)];
    numbers_t numbers;
    if (event->size < sizeof numbers || event->code >= INPUT_KIND_COUNT) {
        return false;
    }
    memcpy(&numbers, memcpy(all, event->data, sizeof all), sizeof numbers);
    *input = (input_t){(input_kind_t)event->code,
                       event->origin,
                       event->number,
                       numbers.value,
                       {numbers.pitch_deg, numbers.roll_deg},
                       {numbers.x_m, numbers.y_m, numbers.heading_deg},
                       (const uint8_t *)event->data + sizeof numbers,
                       event->size - (uint32_t)sizeof numbers};
    bool is_sane = true;
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        is_sane &= fabs(all[i]) <= (i == 0 ? LARGEST_NUMBER : 1e7);
    }
    return is_sane;
}

bool input_sparing(const event_t *loss, input_t *input) {
    *input = (input_t){
        .kind = INPUT_SPARE, .device = loss->origin, .number = loss->number, .value = loss->peer};
    return loss->kind == EVENT_LOST &&
           (strcmp(loss->name, "loss") == 0 || strcmp(loss->name, "injected drop") == 0);
}
