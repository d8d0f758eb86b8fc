// Plays the role that a test has left in its storage, and counts what it sees.
#include <hal/hal.h>

enum Role {
    QUIET,
    ECHO,
    START_ECHO,
    SEND_TWO,
    SEND_EACH_PASS,
    DEAF,
    SEND_ONCE,
    FOLLOW,
    RANDOMIZE
};

struct Orders {
    byte role, size, value;
} orders;

struct Buttons {
    word pressed, released, singles, doubles, multis, clicks, longs, long_longs;
} buttons;

word datagrams, changes, expiries, wakings;
byte first_byte, heard, started_as;
uint32_t clock_ms;
bool was_there[FACE_COUNT], has_acted;

void setup() {
    hal_storage_read(1, &orders, sizeof orders);
    setValueSentOnAllFaces(orders.value);
    setColor(GREEN);
    started_as = startState();
}

void count_buttons() {
    buttons.pressed += buttonPressed();
    buttons.released += buttonReleased();
    buttons.singles += buttonSingleClicked();
    buttons.doubles += buttonDoubleClicked();
    buttons.multis += buttonMultiClicked();
    buttons.clicks = buttonClickCount();
    buttons.longs += buttonLongPressed();
    buttons.long_longs += buttonLongLongPressed();
}

void listen(byte face) {
    bool is_there = !isValueReceivedOnFaceExpired(face);
    expiries += was_there[face] && !is_there;
    was_there[face] = is_there;
    changes += didValueOnFaceChange(face);
    heard = is_there ? getLastValueReceivedOnFace(face) : heard;
    if (isDatagramReadyOnFace(face) && (orders.role != DEAF || buttonDown())) {
        datagrams++;
        first_byte = getDatagramOnFace(face)[0];
        if (orders.role == ECHO || orders.role == START_ECHO) {
            sendDatagramOnFace(getDatagramOnFace(face), getDatagramLengthOnFace(face), face);
        }
        markDatagramReadOnFace(face);
    }
}

void send(byte first) {
    byte bytes[IR_DATAGRAM_LEN + 1];
    for (byte i = 0; i <= IR_DATAGRAM_LEN; i++) {
        bytes[i] = first + i;
    }
    FOREACH_FACE(face) {
        if (was_there[face]) {
            sendDatagramOnFace(bytes, orders.size, face);
        }
    }
}

void act_once() {
    has_acted = true;
    if (orders.role == START_ECHO || orders.role == SEND_ONCE || orders.role == SEND_TWO) {
        send(1);
    }
    if (orders.role == SEND_TWO) {
        send(2);
    } else if (orders.role == RANDOMIZE) {
        randomize();
    }
}

void loop() {
    clock_ms = millis();
    wakings += hasWoken();
    word presses = buttons.pressed;
    count_buttons();
    FOREACH_FACE(face) {
        listen(face);
    }
    if (millis() > 1000 && !has_acted) {
        act_once();
    }
    if (orders.role == SEND_EACH_PASS && has_acted) {
        send(millis() / 64);
        setValueSentOnAllFaces(millis() / 100 % 64);
    } else if (orders.role == FOLLOW) {
        setValueSentOnAllFaces(buttons.pressed > presses ? 1 : heard);
    }
}
