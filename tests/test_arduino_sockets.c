/* The ESP boards' sockets, on this machine's build of lwIP. Its one interface leads back to itself,
 * so nothing leaves the process. */
#define HEXBENCH_SOCKETS 4
#define LWIP_DNS 1
#include "../hal/ports/arduino/src/wifi/sockets.h"

#include <lwip/tcpip.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define OWN "10.0.0.1"
#define PORT 9000U

/* The test holds lwIP's lock but for this. */
#define AWAIT(condition)                                                                           \
    for (int tries = 0; !(condition); tries++) {                                                   \
        let_lwip_run(tries);                                                                       \
    }

static struct {
    dns_found_callback answer;
    void *context;
} asked;

/* Debian's lwIP has no resolver. This one answers for a name when the test says so. */
err_t dns_gethostbyname(const char *hostname, ip_addr_t *addr, dns_found_callback found,
                        void *callback_arg) {
    asked.answer = found;
    asked.context = callback_arg;
    if (ipaddr_aton(hostname, addr)) {
        return ERR_OK;
    }
    return *hostname == '\0' ? ERR_ARG : ERR_INPROGRESS;
}

static void let_lwip_run(int tries) {
    assert_true(tries < 20000);
    UNLOCK_TCPIP_CORE();
    sys_msleep(1);
    LOCK_TCPIP_CORE();
}

static err_t drop_packet(struct netif *interface, struct pbuf *packet, const ip4_addr_t *to) {
    (void)interface;
    (void)packet;
    (void)to;
    return ERR_OK;
}

static err_t set_up_interface(struct netif *interface) {
    interface->output = drop_packet;
    interface->mtu = 1500;
    return ERR_OK;
}

static int start_lwip(void **state) {
    (void)state;
    static struct netif interface;
    ip4_addr_t address, mask;
    ip4addr_aton(OWN, &address);
    ip4addr_aton("255.0.0.0", &mask);
    tcpip_init(NULL, NULL);
    LOCK_TCPIP_CORE();
    netif_add(&interface, &address, &mask, NULL, NULL, set_up_interface, tcpip_input);
    netif_set_up(&interface);
    netif_set_link_up(&interface);
    return sockets_listen(PORT) ? 0 : 1;
}

static int close_all(void **state) {
    (void)state;
    for (uint8_t number = 1; number <= HEXBENCH_SOCKETS; number++) {
        sockets_close(number);
    }
    sockets_take_news();
    return 0;
}

static void connect_pair(uint8_t *client, uint8_t *server) {
    *client = sockets_open(OWN, PORT);
    assert_int_equal(sockets_state(*client), HAL_TCP_CONNECTING);
    assert_int_equal(sockets_write(*client, "early", 5), 0);
    AWAIT((*server = sockets_accept(PORT)) != 0);
    assert_int_equal(sockets_state(*client), HAL_TCP_OPEN);
}

static void what_is_written_before_a_close_is_read_before_it(void **state) {
    (void)state;
    uint8_t client = 0, server = 0;
    char text[8] = "";
    connect_pair(&client, &server);
    assert_true(sockets_take_news());
    assert_false(sockets_take_news());
    assert_int_equal(sockets_peer(server), 0x0A000001);
    assert_int_equal(sockets_ready(), 0);
    sockets_write(server, "unread", 6);
    AWAIT(sockets_ready() == client);
    assert_int_equal(sockets_write(client, "hit 7", 5), 5);
    sockets_close(client);
    AWAIT(sockets_find(server)->state == HAL_TCP_CLOSED);
    assert_int_equal(sockets_read(server, text, 3), 3);
    assert_int_equal(sockets_state(server), HAL_TCP_OPEN);
    assert_int_equal(sockets_read(server, text + 3, 4), 2);
    assert_string_equal(text, "hit 7");
    assert_int_equal(sockets_state(server), HAL_TCP_CLOSED);
    assert_int_equal(sockets_ready(), server);
}

static void a_full_socket_takes_less_and_loses_nothing(void **state) {
    (void)state;
    uint8_t client = 0, server = 0;
    uint8_t bytes[1000];
    uint32_t written = 0;
    connect_pair(&client, &server);
    for (uint16_t taken = sizeof bytes; taken == sizeof bytes; written += taken) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)((written + i) % 251);
        }
        taken = sockets_write(client, bytes, sizeof bytes);
    }
    assert_true(written > sizeof bytes);
    for (uint32_t read = 0; read < written;) {
        uint16_t size = 0;
        AWAIT((size = sockets_read(server, bytes, 777)) > 0);
        for (uint16_t i = 0; i < size; i++) {
            assert_int_equal(bytes[i], read++ % 251);
        }
    }
    AWAIT(sockets_write(client, bytes, 1) == 1);
}

static void a_refusal_and_a_name_with_no_address_close_it(void **state) {
    (void)state;
    uint8_t refused = sockets_open(OWN, PORT + 1);
    AWAIT(sockets_state(refused) == HAL_TCP_CLOSED);
    assert_true(sockets_take_news());
    uint8_t nameless = sockets_open("", PORT);
    assert_int_equal(nameless, refused + 1);
    assert_int_equal(sockets_state(nameless), HAL_TCP_CLOSED);
    assert_int_equal(sockets_ready() + sockets_ready(), refused + nameless);
}

static void a_late_address_is_not_for_the_next_socket(void **state) {
    (void)state;
    ip_addr_t own;
    ipaddr_aton(OWN, &own);
    uint8_t number = sockets_open("first", PORT);
    void *first = asked.context;
    sockets_close(number);
    assert_int_equal(sockets_open("second", PORT), number);
    asked.answer("first", NULL, first);
    assert_int_equal(sockets_state(number), HAL_TCP_CONNECTING);
    asked.answer("second", &own, asked.context);
    AWAIT(sockets_accept(PORT) != 0);
    assert_int_equal(sockets_state(number), HAL_TCP_OPEN);
}

static void a_client_that_finds_no_socket_is_reset(void **state) {
    (void)state;
    uint8_t client = 0, server = 0;
    connect_pair(&client, &server);
    assert_int_not_equal(sockets_open("10.0.0.2", PORT), 0);
    uint8_t last = sockets_open(OWN, PORT);
    assert_int_equal(sockets_open(OWN, PORT), 0);
    AWAIT(sockets_state(last) == HAL_TCP_CLOSED);
    assert_int_equal(sockets_accept(PORT), 0);
    assert_int_equal(sockets_state(HEXBENCH_SOCKETS + 1), HAL_TCP_CLOSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(what_is_written_before_a_close_is_read_before_it, close_all),
        cmocka_unit_test_teardown(a_full_socket_takes_less_and_loses_nothing, close_all),
        cmocka_unit_test_teardown(a_refusal_and_a_name_with_no_address_close_it, close_all),
        cmocka_unit_test_teardown(a_late_address_is_not_for_the_next_socket, close_all),
        cmocka_unit_test_teardown(a_client_that_finds_no_socket_is_reset, close_all),
    };
    return cmocka_run_group_tests(tests, start_lwip, NULL);
}
