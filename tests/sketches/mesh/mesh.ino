/* painlessMesh and TaskScheduler, as told on the serial port. */
#include <painlessMesh.h>

Scheduler scheduler;
painlessMesh mesh;
int heard, nodes, queued, effectMs, ends;

void shout() {
    mesh.sendBroadcast("spell");
}

Task volley(100, 5, shout, nullptr, false, nullptr, [] { ends++; });
Task effect(TASK_IMMEDIATE, TASK_ONCE, [] { delay(TASK_SECOND); });

void onMessage(uint32_t from, String &text) {
    heard++;
    Serial.printf("from %u: %s.\n", from, text.c_str());
    delay(effectMs);
}

void setup() {
    Serial.begin(115200);
    mesh.init("wands", "password", &scheduler);
    mesh.onReceive(onMessage);
    mesh.onNewConnection([](uint32_t node) { Serial.printf("new %u\n", node); });
    mesh.onDroppedConnection([](uint32_t node) { Serial.printf("dropped %u\n", node); });
    mesh.onChangedConnections([] { nodes = (int)mesh.getNodeList().size(); });
    mesh.onNodeDelayReceived([](uint32_t, int32_t us) { Serial.printf("delay %d\n", us); });
    scheduler.addTask(volley);
    scheduler.addTask(effect);
}

void obey(const String &word, const String &rest) {
    if (word == "all") {
        Serial.printf("sent %d\n", mesh.sendBroadcast(rest, true));
    } else if (word == "to") {
        Serial.printf("sent %d\n", mesh.sendSingle(rest.toInt(), "psst"));
    } else if (word == "ping") {
        mesh.startDelayMeas(rest.toInt());
    } else if (word == "volley") {
        volley.restart();
    } else if (word == "slow") {
        effectMs = (int)rest.toInt();
    } else if (word == "effect") {
        effect.restart();
    } else if (word == "flood") {
        while (queued < 100 && mesh.sendBroadcast("x")) {
            queued++;
        }
    } else if (word == "time") {
        Serial.printf("time %u\n", mesh.getNodeTime());
    } else if (word == "tree") {
        Serial.println(mesh.subConnectionJson());
    } else if (word == "move") {
        mesh.stop();
        mesh.init(rest, "password", &scheduler);
        nodes = (int)mesh.getNodeList().size();
    }
}

void loop() {
    if (Serial.available() > 0) {
        String word = Serial.readStringUntil(' ');
        obey(word, Serial.readStringUntil('\n'));
    }
    mesh.update();
    delay(2);
}
