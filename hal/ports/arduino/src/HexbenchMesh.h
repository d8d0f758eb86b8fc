/* The radio as painlessMesh, on an ESP32 or an ESP8266. */
#ifndef HEXBENCH_MESH_H
#define HEXBENCH_MESH_H

#if defined(HEXBENCH_ESPNOW_H)
#error "A sketch has one radio: include HexbenchEspNow.h or HexbenchMesh.h"
#elif !defined(ESP32) && !defined(ESP8266)
#error "painlessMesh needs an ESP32 or an ESP8266"
#endif

#include <painlessMesh.h>

#include "Hexbench.h"
#include "radio/mesh_text.h"
#include "radio/packet_ring.h"
#include "radio/recent_ids.h"

#ifndef HEXBENCH_MESH_NAME
#define HEXBENCH_MESH_NAME "hexbench"
#endif
#ifndef HEXBENCH_MESH_PASSWORD
#define HEXBENCH_MESH_PASSWORD "hexbench"
#endif
#ifndef HEXBENCH_CHANNEL
#define HEXBENCH_CHANNEL 1
#endif

// NOLINTBEGIN(misc-definitions-in-headers,cert-err58-cpp): a sketch chooses its drivers this way
namespace hexbench_mesh {

const uint16_t PORT = 5555;

static painlessMesh mesh;
static packet_ring_t heard;
static recent_ids_t nodes; /* the mesh's own number for each, which comes from its chip */
static uint32_t own_id;

/* Runs within mesh.update(). */
static void on_received(uint32_t node, String &text) {
    mesh_packet_t packet;
    if (text.length() == 0 || !mesh_text_read(text.begin(), &packet)) {
        return;
    }
    recent_ids_note(&nodes, packet.from, node);
    if (packet.to == 0 || packet.to == own_id) {
        packet_ring_add(&heard, packet.from, packet.data, packet.size);
    }
}

} // namespace hexbench_mesh

bool hexbench_has_radio(void) {
    return true;
}

void board_radio_start(uint32_t id) {
    using namespace hexbench_mesh;
    own_id = id;
    mesh.init(HEXBENCH_MESH_NAME, HEXBENCH_MESH_PASSWORD, PORT, WIFI_AP_STA, HEXBENCH_CHANNEL);
    mesh.onReceive(on_received);
}

bool board_radio_send(uint32_t to, const void *data, uint16_t size) {
    using namespace hexbench_mesh;
    if (size > MESH_LARGEST_PACKET || to == own_id) {
        return false;
    }
    char *letters = static_cast<char *>(malloc(mesh_text_size(size)));
    if (letters == NULL) {
        return false;
    }
    const mesh_packet_t packet = {own_id, to, static_cast<const uint8_t *>(data), size};
    mesh_text_write(&packet, letters);
    String text(letters);
    free(letters);
    /* To a device that has not been heard yet it goes everywhere, and the others drop it. */
    uint32_t node = recent_ids_find(&nodes, to);
    return text.length() > 0 &&
           (node != 0 ? mesh.sendSingle(node, text) : mesh.sendBroadcast(text));
}

bool board_radio_has_packet(void) {
    hexbench_mesh::mesh.update();
    return packet_ring_has_any(&hexbench_mesh::heard);
}

uint16_t board_radio_receive(void *data, uint16_t capacity, uint32_t *from) {
    return packet_ring_take(&hexbench_mesh::heard, data, capacity, from);
}
// NOLINTEND(misc-definitions-in-headers,cert-err58-cpp)

#endif
