// The workloads on ns-3 at its leanest: one event a pass and one a delivery, plain structs, no
// Packet objects, no firmware. Its API is C++, so this file is too.
#include <ns3/object-factory.h>
#include <ns3/simulator.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

struct Device {
    std::vector<Device *> neighbours;
    uint32_t passes = 0;
    uint32_t waiting = 0;
    uint8_t value = 0;
    uint8_t heard = 0;
    bool isSource = false;
    std::array<uint8_t, 18> rgb{};
};

bool isField;
ns3::Time period;
int64_t ticksPerMs;
uint64_t passCount;
uint64_t deliveryCount;

uint64_t Draw() {
    static uint64_t state = 88172645463325252U;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

void Deliver(Device *device, uint8_t value) {
    device->waiting++;
    if (static_cast<int8_t>(value - device->heard) > 0) {
        device->heard = value;
    }
}

void Broadcast(const Device *device) {
    for (Device *neighbour : device->neighbours) {
        uint64_t bits = Draw();
        if (static_cast<uint32_t>(bits) >= UINT32_MAX / 100) {
            ns3::Time latency(ticksPerMs + static_cast<int64_t>((bits >> 32) * ticksPerMs >> 32));
            ns3::Simulator::Schedule(latency, &Deliver, neighbour, device->value);
        }
    }
}

void Pass(Device *device) {
    passCount++;
    deliveryCount += device->waiting;
    device->waiting = 0;
    device->passes++;
    if (static_cast<int8_t>(device->heard - device->value) > 0) {
        device->value = device->heard;
    }
    if (isField) {
        device->value += device->isSource && device->passes % 500 == 0;
        device->rgb.fill(device->value);
    }
    if (device->passes % (isField ? 2 : 50) == 0) {
        Broadcast(device);
    }
    ns3::Simulator::Schedule(period, &Pass, device);
}

void Connect(std::vector<Device> &devices) {
    auto count = static_cast<long>(devices.size());
    auto columns = static_cast<long>(std::ceil(std::sqrt(count)));
    auto x = [&](long index) { return index % columns + index / columns % 2 / 2.0; };
    auto y = [&](long index) { return index / columns * std::sqrt(3) / 2; };
    long reach = isField ? columns + 1 : count;
    for (long a = 0; a < count; a++) {
        for (long b = std::max(a - reach, 0L); b <= std::min(a + reach, count - 1); b++) {
            if (a != b && (!isField || std::hypot(x(a) - x(b), y(a) - y(b)) <= 1.1)) {
                devices[a].neighbours.push_back(&devices[b]);
            }
        }
    }
}

} // namespace

int main(int count, char **arguments) {
    if (count != 4) {
        std::fputs("usage: ns3_baseline field|duel DEVICES SECONDS\n", stderr);
        return 2;
    }
    isField = std::strcmp(arguments[1], "field") == 0;
    uint64_t periodUs = isField ? 10000 : 1000;
    period = ns3::MicroSeconds(periodUs);
    ticksPerMs = ns3::MilliSeconds(1).GetTimeStep();
    ns3::Simulator::SetScheduler(ns3::ObjectFactory("ns3::PriorityQueueScheduler"));
    std::vector<Device> devices(std::strtoul(arguments[2], nullptr, 10));
    devices[0].isSource = true;
    Connect(devices);
    for (uint64_t index = 0; index < devices.size(); index++) {
        uint64_t phaseUs = static_cast<uint32_t>(index * 2654435761U) * periodUs >> 32;
        ns3::Simulator::Schedule(ns3::MicroSeconds(phaseUs), &Pass, &devices[index]);
    }
    ns3::Simulator::Stop(ns3::Seconds(std::strtod(arguments[3], nullptr)) - ns3::NanoSeconds(1));
    ns3::Simulator::Run();
    ns3::Simulator::Destroy();
    std::printf("passes %lu deliveries %lu\n", passCount, deliveryCount);
}
