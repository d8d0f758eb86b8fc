/* FreeRTOS, the standard library, and a library's callback. A line on its serial port chooses. */
#include <Ticker.h>
#include <esp_task_wdt.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

int total, finished;
SemaphoreHandle_t lock;
QueueHandle_t queue;
TaskHandle_t listener;

void count(void *isLocked) {
    for (int i = 0; i < 50; i++) {
        if (isLocked != nullptr) {
            xSemaphoreTake(lock, portMAX_DELAY);
        }
        int seen = total;
        micros();
        total = seen + 1;
        if (isLocked != nullptr) {
            xSemaphoreGive(lock);
        }
    }
    finished++;
    vTaskDelete(nullptr);
}

void race(void *isLocked) {
    total = finished = 0;
    xTaskCreatePinnedToCore(count, "left", 2048, isLocked, 1, nullptr, 0);
    xTaskCreatePinnedToCore(count, "right", 2048, isLocked, 1, nullptr, 1);
    while (finished < 2) {
    }
    Serial.printf("total %d\n", total);
}

/* It sends the address of a variable on its own stack. */
void produce(void *) {
    TickType_t last = xTaskGetTickCount();
    double value = -0.5;
    for (;;) {
        value++;
        const double *address = &value;
        xQueueSend(queue, &address, portMAX_DELAY);
        vTaskDelayUntil(&last, pdMS_TO_TICKS(100));
    }
}

void consume(void *) {
    const double *address = nullptr;
    while (xQueueReceive(queue, &address, 150) == pdTRUE) {
        Serial.printf("got %.1f on core %d\n", *address, xPortGetCoreID());
    }
    Serial.println("no more");
    vTaskDelete(nullptr);
}

void pipeline() {
    TaskHandle_t producer = nullptr;
    xTaskCreatePinnedToCore(consume, "consume", 2048, nullptr, 3, nullptr, 0);
    xTaskCreate(produce, "produce", 2048, nullptr, 2, &producer);
    delay(250);
    vTaskSuspend(producer);
}

void listen(void *) {
    for (;;) {
        Serial.printf("notified %u\n", ulTaskNotifyTake(pdTRUE, portMAX_DELAY));
    }
}

void notify() {
    xTaskCreate(listen, "listen", 2048, nullptr, 5, &listener);
    attachInterrupt(
        4, [] { vTaskNotifyGiveFromISR(listener, nullptr); }, RISING);
}

void hog(void *) {
    for (;;) {
        delayMicroseconds(1000);
    }
}

int descend(int depth) { // NOLINT(misc-no-recursion): until the stack is too small
    volatile char room[200];
    room[0] = (char)depth;
    return depth == 0 ? 0 : descend(depth - 1) + room[0];
}

void containers() {
    std::map<std::string, std::vector<long>> scores;
    scores["ada"].push_back(-3);
    scores[std::string("a name too long to lie in the string itself")] = {1, 2};
    auto shared = std::make_shared<std::function<long()>>([&] { return scores.at("ada")[0]; });
    Serial.println((scores.begin()->first.substr(2, 4) + std::to_string((*shared)())).c_str());
}

void slowCallback() {
    Serial.printf("callback on core %d\n", xPortGetCoreID());
    delay(500);
    Serial.println("callback ends");
}

volatile int fast, slow, ticks, last;
hw_timer_t *fastTimer;
Ticker ticker, ender;

void startTimers() {
    fastTimer = timerBegin(0, 80, true);
    timerAttachInterrupt(
        fastTimer, [] { fast++; }, true);
    timerAlarmWrite(fastTimer, 250, true);
    timerAlarmEnable(fastTimer);
    hw_timer_t *slowTimer = timerBegin(1000);
    timerAttachInterrupt(slowTimer, [] { slow++; });
    timerAlarm(slowTimer, 300, false, 0);
    ticker.attach(0.1, [] { ticks++; });
    ender.once_ms(
        950,
        [](int value) {
            last = value;
            ticker.detach();
            timerStop(fastTimer);
        },
        GPIO_NUM_27);
}

void setup() {
    Serial.begin(115200);
    lock = xSemaphoreCreateMutex();
    queue = xQueueCreate(2, sizeof(double *));
}

void loop() {
    static sketch_service_t service = {slowCallback, 0, SKETCH_IN_RADIO};
    static const std::map<String, void (*)()> COMMANDS = {
        {"race", [] { race(nullptr); }},
        {"locked", [] { race(&lock); }},
        {"pipeline", pipeline},
        {"timers", startTimers},
        {"notify", notify},
        {"containers", containers},
        {"callback", [] { sketch_serve_after(&service, 1000); }},
        {"hello", [] { Serial.println("here"); }},
        {"hog0", [] { xTaskCreatePinnedToCore(hog, "hog", 2048, nullptr, 1, nullptr, 0); }},
        {"hog1", [] { xTaskCreatePinnedToCore(hog, "hog", 2048, nullptr, 2, nullptr, 1); }},
        {"unfed",
         [] {
             esp_task_wdt_init(2, true);
             esp_task_wdt_add(nullptr);
         }},
        {"return", [] { xTaskCreate([](void *) {}, "short", 2048, nullptr, 1, nullptr); }},
        {"null",
         [] {
             xTaskCreate([](void *nothing) { *(volatile int *)nothing = 1; }, "null", 2048, nullptr,
                         1, nullptr);
         }},
        {"deep",
         [] {
             xTaskCreate(
                 [](void *) {
                     descend(33);
                     delay(1);
                 },
                 "deep", 1024, nullptr, 1, nullptr);
         }},
    };
    String command = Serial.readStringUntil('\n');
    if (command.length() > 0) {
        COMMANDS.at(command)();
    }
}
