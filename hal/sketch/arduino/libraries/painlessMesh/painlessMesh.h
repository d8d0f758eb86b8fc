#ifndef SKETCH_PAINLESS_MESH_H
#define SKETCH_PAINLESS_MESH_H

#include "sketch_mesh.h"

#include <TaskScheduler.h>
#include <list>
#include <sketch_wifi_class.h>

template <class T> using SimpleList = std::list<T>;
typedef String TSTRING;

// clang-format off
enum debugType { ERROR = 1 << 0, STARTUP = 1 << 1, MESH_STATUS = 1 << 2, CONNECTION = 1 << 3,
                 SYNC = 1 << 4, S_TIME = 1 << 5, COMMUNICATION = 1 << 6, GENERAL = 1 << 7,
                 MSG_TYPES = 1 << 8, REMOTE = 1 << 9, APPLICATION = 1 << 10, DEBUG = 1 << 11 };
// clang-format on

// NOLINTBEGIN(readability-convert-member-functions-to-static): a device is one node
class painlessMesh {
  public:
    void init(const String &name, const String &password, Scheduler *shared, uint16_t port = 5555,
              WiFiMode_t mode = WIFI_AP_STA, uint8_t channel = 1, uint8_t /*isHidden*/ = 0,
              uint8_t mostChildren = 0) {
        if (mode != WIFI_AP_STA || mostChildren != 0) {
            SKETCH_NOTE("each node of painlessMesh joins another and takes its chip's usual number "
                        "of children here, whatever init() says");
        }
        scheduler->deleteTask(task);
        scheduler = shared != nullptr ? shared : &ownScheduler;
        scheduler->addTask(task);
        task.enable();
        sketch_mesh_start(name.c_str(), password.c_str(), port, channel, hear, this);
    }
    void init(const String &name, const String &password, uint16_t port = 5555,
              WiFiMode_t mode = WIFI_AP_STA, uint8_t channel = 1, uint8_t isHidden = 0,
              uint8_t mostChildren = 0) {
        init(name, password, &ownScheduler, port, mode, channel, isHidden, mostChildren);
    }
    /* Runs the sketch's tasks too, if init() was given their scheduler. */
    void update() {
        sketch_mesh_begin_update();
        scheduler->execute();
        sketch_mesh_end_update();
    }
    void stop() {
        sketch_mesh_stop();
    }

    bool sendSingle(uint32_t to, const String &text) {
        return sketch_mesh_send(to, text.c_str());
    }
    bool sendBroadcast(const String &text, bool includesSelf = false) {
        bool isQueued = sketch_mesh_broadcast(text.c_str());
        if (isQueued && includesSelf) {
            hear(this, SKETCH_MESH_MESSAGE, getNodeId(), 0, text.c_str());
        }
        return isQueued;
    }
    bool startDelayMeas(uint32_t to) {
        return sketch_mesh_measure_delay(to);
    }

    void onReceive(std::function<void(uint32_t, String &)> callback) {
        received = std::move(callback);
    }
    void onNewConnection(std::function<void(uint32_t)> callback) {
        joined = std::move(callback);
    }
    void onDroppedConnection(std::function<void(uint32_t)> callback) {
        dropped = std::move(callback);
    }
    void onChangedConnections(std::function<void()> callback) {
        changed = std::move(callback);
    }
    void onNodeTimeAdjusted(std::function<void(int32_t)> callback) {
        adjusted = std::move(callback);
    }
    void onNodeDelayReceived(std::function<void(uint32_t, int32_t)> callback) {
        measured = std::move(callback);
    }

    uint32_t getNodeId() {
        return sketch_mesh_own_id();
    }
    uint32_t getNodeTime() {
        return sketch_mesh_time_us();
    }
    bool isConnected(uint32_t node) {
        return sketch_mesh_find(node) != nullptr;
    }
    std::list<uint32_t> getNodeList(bool includesSelf = false) {
        std::list<uint32_t> ids;
        uint16_t count = 0;
        const sketch_mesh_node_t *nodes = sketch_mesh_nodes(&count);
        for (uint16_t i = includesSelf ? 0 : 1; i < count; i++) {
            ids.push_back(nodes[i].id);
        }
        return ids;
    }
    String subConnectionJson(bool isPretty = false) {
        uint16_t count = 0;
        const sketch_mesh_node_t *nodes = sketch_mesh_nodes(&count);
        if (isPretty) {
            SKETCH_NOTE("subConnectionJson() is one line here");
        }
        return describe(nodes, count, 0);
    }

    void setRoot(bool isOn = true) {
        setContainsRoot(isOn);
        isTheRoot = isOn;
    }
    void setContainsRoot(bool isOn = true) {
        if (isOn) {
            SKETCH_NOTE("a root of painlessMesh has no bearing on who joins whom here");
        }
    }
    bool isRoot() const {
        return isTheRoot;
    }
    void setDebugMsgTypes(uint16_t types) {
        if (types != 0) {
            SKETCH_NOTE("painlessMesh prints no debug messages here; --trace shows the links");
        }
    }

  private:
    // NOLINTNEXTLINE(misc-no-recursion): it is a tree
    String describe(const sketch_mesh_node_t *nodes, uint16_t count, uint16_t place) {
        String json = String("{\"nodeId\":") + (place == 0 ? getNodeId() : nodes[place].id);
        json += place == 0 && isTheRoot ? ",\"root\":true" : "";
        bool hasSubs = false;
        for (uint16_t i = place + 1; i < count; i++) {
            if (nodes[i].via == place) {
                json += hasSubs ? "," : ",\"subs\":[";
                json += describe(nodes, count, i);
                hasSubs = true;
            }
        }
        json += hasSubs ? "]}" : "}";
        return json;
    }

    template <class Callback, class... Values>
    static void call(const Callback &callback, Values &&...values) {
        if (callback) {
            callback(values...);
        }
    }

    static void hear(void *owner, sketch_mesh_event_t event, uint32_t node, int32_t amount,
                     const char *text) {
        const painlessMesh &mesh = *static_cast<painlessMesh *>(owner);
        switch (event) {
        case SKETCH_MESH_MESSAGE:
            return call(mesh.received, node, String(text));
        case SKETCH_MESH_NEW_CONNECTION:
            return call(mesh.joined, node);
        case SKETCH_MESH_DROPPED_CONNECTION:
            return call(mesh.dropped, node);
        case SKETCH_MESH_CHANGE:
            return call(mesh.changed);
        case SKETCH_MESH_TIME_ADJUSTED:
            return call(mesh.adjusted, amount);
        case SKETCH_MESH_DELAY_MEASURED:
            return call(mesh.measured, node, amount);
        }
    }

    Scheduler ownScheduler;
    Scheduler *scheduler = &ownScheduler;
    Task task{TASK_IMMEDIATE, TASK_FOREVER, sketch_mesh_run};
    bool isTheRoot = false;
    std::function<void(uint32_t, String &)> received;
    std::function<void(uint32_t)> joined, dropped;
    std::function<void()> changed;
    std::function<void(int32_t)> adjusted;
    std::function<void(uint32_t, int32_t)> measured;
};
// NOLINTEND(readability-convert-member-functions-to-static)

#endif
