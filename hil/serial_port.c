#include "serial_port.h"

#include "base/status.h"
#include "pty_shim.h"

#include <fcntl.h>
#include <libserialport.h>
#include <linux/serial.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#define PULSE_US 100000

struct serial_port {
    struct sp_port *port;
    serial_settings_t settings;
    int descriptor;
    bool is_pty;
};

static void explain(const char *path, int cause, GError **error) {
    const char *text = g_strerror(cause);
    if (cause == ENOENT || cause == ENODEV || cause == ENXIO) {
        text = "there is no such port. Is the board plugged in? 'hexbench boards' lists the ports";
    } else if (cause == EACCES || cause == EPERM) {
        text = "no permission. Join the dialout group with 'sudo usermod -aG dialout $USER', and "
               "log in again";
    } else if (cause == EBUSY || cause == EWOULDBLOCK) {
        text = "the port is busy. Close the serial monitor or other program that has it";
    } else if (cause == ENOTTY) {
        text = "it is not a serial port";
    }
    g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot open %s: %s", path, text);
}

static bool set_lines(const serial_port_t *port, bool dtr, bool rts) {
    return port->is_pty || (sp_set_rts(port->port, rts ? SP_RTS_ON : SP_RTS_OFF) == SP_OK &&
                            sp_set_dtr(port->port, dtr ? SP_DTR_ON : SP_DTR_OFF) == SP_OK);
}

/* An FTDI chip otherwise holds each answer back for 16 ms. Other drivers refuse, and need not. */
static void ask_for_low_latency(int descriptor) {
    struct serial_struct details;
    if (ioctl(descriptor, TIOCGSERIAL, &details) == 0) {
        details.flags |= (int)ASYNC_LOW_LATENCY;
        ioctl(descriptor, TIOCSSERIAL, &details);
    }
}

/* Returns an errno. */
static int claim(serial_port_t *port, const char *node) {
    struct stat status;
    if (stat(node, &status) != 0 || !S_ISCHR(status.st_mode) ||
        sp_get_port_by_name(node, &port->port) != SP_OK) {
        return ENOTTY;
    }
    enum sp_return result = sp_open(port->port, SP_MODE_READ_WRITE);
    if (result != SP_OK) {
        return result == SP_ERR_FAIL ? errno : EOPNOTSUPP; /* only that result sets errno */
    }
    sp_get_port_handle(port->port, &port->descriptor);
    fcntl(port->descriptor, F_SETFD, FD_CLOEXEC);
    return flock(port->descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
}

/* A port keeps the settings of its last user. libserialport 0.1.1 cannot turn this one off: it
 * copies the bit to the input flags instead, and then refuses to move RTS. */
static bool stop_hardware_flow_control(int descriptor) {
    struct termios modes;
    if (tcgetattr(descriptor, &modes) != 0) {
        return false;
    }
    modes.c_cflag &= ~CRTSCTS;
    modes.c_iflag &= ~CRTSCTS;
    return tcsetattr(descriptor, TCSANOW, &modes) == 0;
}

static bool configure(serial_port_t *port) {
    struct sp_port *opened = port->port;
    bool is_set = stop_hardware_flow_control(port->descriptor) && sp_set_bits(opened, 8) == SP_OK &&
                  sp_set_parity(opened, SP_PARITY_NONE) == SP_OK &&
                  sp_set_stopbits(opened, 1) == SP_OK &&
                  sp_set_flowcontrol(opened, SP_FLOWCONTROL_NONE) == SP_OK &&
                  sp_set_baudrate(opened, (int)port->settings.baud) == SP_OK;
    /* Some USB ports have no control lines. */
    set_lines(port, !port->settings.dtr_off, !port->settings.rts_off);
    ask_for_low_latency(port->descriptor);
    return is_set && sp_flush(opened, SP_BUF_BOTH) == SP_OK;
}

serial_port_t *serial_port_open(const char *path, const serial_settings_t *settings,
                                GError **error) {
    /* libserialport follows no link, such as those under /dev/serial/by-id. */
    g_autofree char *node = realpath(path, NULL);
    if (node == NULL) {
        explain(path, errno, error);
        return NULL;
    }
    serial_port_t *port = g_new(serial_port_t, 1);
    *port = (serial_port_t){
        .settings = *settings, .descriptor = -1, .is_pty = g_str_has_prefix(node, "/dev/pts/")};
    pty_shim_is_on = port->is_pty;
    int cause = claim(port, node);
    bool is_ready = cause == 0 && configure(port);
    pty_shim_is_on = false;
    if (cause != 0) {
        explain(path, cause, error);
    } else if (!is_ready) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot set %s to %u baud", path,
                    settings->baud);
    }
    if (!is_ready) {
        g_clear_pointer(&port, serial_port_close);
    }
    return port;
}

void serial_port_close(serial_port_t *port) {
    if (port->descriptor >= 0) {
        sp_close(port->port);
    }
    g_clear_pointer(&port->port, sp_free_port);
    g_free(port);
}

bool serial_port_set_baud(serial_port_t *port, uint32_t baud) {
    pty_shim_is_on = port->is_pty;
    bool is_set = sp_set_baudrate(port->port, (int)baud) == SP_OK;
    pty_shim_is_on = false;
    return is_set;
}

/* RTS alone holds an ESP in reset, and a break a micro:bit. An Arduino resets as DTR comes on. */
void serial_port_pulse_reset(serial_port_t *port) {
    set_lines(port, false, true);
    sp_start_break(port->port);
    g_usleep(PULSE_US);
    sp_end_break(port->port);
    set_lines(port, false, false);
    g_usleep(PULSE_US);
    set_lines(port, !port->settings.dtr_off, !port->settings.rts_off);
}

int serial_port_descriptor(const serial_port_t *port) {
    return port->descriptor;
}

bool serial_port_is_pty(const serial_port_t *port) {
    return port->is_pty;
}

int serial_port_read(serial_port_t *port, uint8_t *bytes, size_t capacity, uint64_t wait_us) {
    struct pollfd watched = {port->descriptor, POLLIN, 0};
    const struct timespec limit = {(time_t)(wait_us / G_USEC_PER_SEC),
                                   (long)(wait_us % G_USEC_PER_SEC * 1000)};
    if (ppoll(&watched, 1, &limit, NULL) <= 0) {
        return 0;
    }
    /* After an unplug a read gives nothing, at once and for ever. */
    int size = sp_nonblocking_read(port->port, bytes, capacity);
    bool is_gone = size < 0 || (size == 0 && (watched.revents & (POLLHUP | POLLERR)) != 0);
    return is_gone ? SERIAL_GONE : size;
}

int serial_port_write(serial_port_t *port, const uint8_t *bytes, size_t size) {
    int written = sp_nonblocking_write(port->port, bytes, size);
    /* The library takes a full buffer for an error. */
    return written >= 0 ? written : errno == EAGAIN ? 0 : SERIAL_GONE;
}
