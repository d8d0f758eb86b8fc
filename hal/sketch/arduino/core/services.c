/* Callbacks that wait for an event or a time. */
#include "inside.h"

#include <Arduino.h>

volatile uint8_t sketch_status = SKETCH_INTERRUPTS_ON;

static sketch_service_t *services;
static uint8_t present_context;

void sketch_serve(sketch_service_t *service) {
    sketch_service_t **end = &services;
    while (*end != NULL && *end != service) {
        end = &(*end)->next;
    }
    if (*end == NULL) {
        service->next = NULL;
        *end = service;
    }
#ifdef ESP32
    if (service->context == SKETCH_IN_RADIO) {
        tasks_start_wifi();
    }
#endif
}

void sketch_serve_after(sketch_service_t *service, uint32_t us) {
    service->has_timer = true;
    service->timer_us = hal_micros() + us;
    sketch_serve(service);
}

void sketch_unserve(sketch_service_t *service) {
    for (sketch_service_t **place = &services; *place != NULL; place = &(*place)->next) {
        if (*place == service) {
            *place = service->next;
            break;
        }
    }
    service->is_due = service->has_timer = false;
}

sketch_context_t sketch_context(void) {
    return (sketch_context_t)present_context;
}

bool services_exist(void) {
    return services != NULL;
}

/* Returns the time until the next one, or `limit_us` if that is less. */
static uint32_t check_timers(uint32_t limit_us) {
    for (sketch_service_t *service = services; service != NULL; service = service->next) {
        if (!service->has_timer) {
            continue;
        }
        int32_t left_us = (int32_t)(service->timer_us - hal_micros());
        if (left_us <= 0) {
            service->has_timer = false;
            service->is_due = true;
            left_us = 0;
        }
        limit_us = (uint32_t)left_us < limit_us ? (uint32_t)left_us : limit_us;
    }
    return limit_us;
}

uint8_t services_sleep(uint32_t limit_us, uint8_t wake_on) {
    limit_us = check_timers(limit_us);
    for (const sketch_service_t *service = services; service != NULL; service = service->next) {
        wake_on |= service->is_due || service->is_running ? 0 : service->wake_on;
    }
    wake_on &= (uint8_t)~WAKE_SIGNAL;
    /* The HAL waits for events in whole milliseconds. */
    if (limit_us > 0 && (wake_on == 0 || limit_us < 1000)) {
        hal_delay_us(limit_us);
    }
    uint8_t event = wake_on != 0 ? hal_sleep_ms(limit_us / 1000, wake_on) : HAL_WAKE_TIME;
    for (sketch_service_t *service = services; service != NULL; service = service->next) {
        service->is_due |= (service->wake_on & event) != 0;
    }
    if (limit_us > 0) {
        check_timers(0);
    }
    return event;
}

static sketch_service_t *first_due(sketch_context_t context, sketch_service_t *service) {
    while (service != NULL &&
           !(service->is_due && !service->is_running && service->context == context)) {
        service = service->next;
    }
    return service;
}

bool services_are_due(sketch_context_t context) {
    return first_due(context, services) != NULL;
}

static void run(sketch_service_t *service) {
    uint8_t outer_context = present_context;
    uint8_t outer_status = sketch_status;
    service->is_due = false;
    service->is_running = true;
    if (service->context == SKETCH_IN_INTERRUPT) {
        present_context = SKETCH_IN_INTERRUPT;
        sketch_status = 0;
    }
#ifndef ESP32
    present_context = service->context;
#endif
    service->run();
    service->is_running = false;
    present_context = outer_context;
    sketch_status = outer_status;
}

void services_run(sketch_context_t context) {
    if (present_context == SKETCH_IN_INTERRUPT || (sketch_status & SKETCH_INTERRUPTS_ON) == 0) {
        return;
    }
    for (sketch_service_t *service = first_due(context, services); service != NULL;
         service = first_due(context, service->next)) {
        run(service);
    }
}
