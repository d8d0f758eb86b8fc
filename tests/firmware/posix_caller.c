/* A client on the posix port: it greets the towers' server, and logs the answer. */
#include <hal/hal.h>

void setup(void) {
    char answer[32] = {0};
    uint8_t socket = hal_tcp_connect("127.0.0.1", 9000, 60000);
    if (socket == 0) {
        hal_log("refused");
        return;
    }
    hal_tcp_write(socket, "I:8,3;", 6);
    while (hal_tcp_read(socket, answer, sizeof answer - 1) == 0) {
        hal_sleep_ms(60000, HAL_WAKE_TCP);
    }
    hal_log(answer);
    hal_tcp_close(socket);
}

void loop(void) {
    hal_delay_ms(1000);
}
