#include "virtual_cable.h"

#include "base/status.h"

/* Not <termios.h>, which cannot tell a rate that is not a standard one. */
#include <asm/termbits.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define MOST_BAUD_ERROR 0.045 /* half a bit in the ten of a byte, less a margin */
#define NOISE_BYTES 300
#define CHUNK_BYTES 1024

/* The link leads through this process's descriptor. One that is left behind by a kill then leads
 * nowhere, and not to the next program that gets the pty's number. Only such a one is replaced. */
static char *link_target(const cable_t *cable) {
    return g_strdup_printf("/proc/%d/fd/%d", getpid(), cable->slave);
}

static bool make_link(const cable_t *cable, const char *link, GError **error) {
    g_autofree char *old = g_file_read_link(link, NULL);
    g_autofree char *target = link_target(cable);
    if (old != NULL && g_pattern_match_simple("/proc/*/fd/*", old) &&
        (!g_file_test(old, G_FILE_TEST_EXISTS) || g_str_equal(old, target))) {
        g_unlink(link);
    }
    if (symlink(target, link) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "cannot make the link %s: %s", link,
                    g_strerror(errno));
        return false;
    }
    return true;
}

bool cable_open(cable_t *cable, const char *link, double damage, uint32_t seed, GError **error) {
    *cable = (cable_t){.master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC),
                       .watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                       .damage = damage,
                       .chance = g_rand_new_with_seed(seed)};
    bool is_made = cable->master >= 0 && unlockpt(cable->master) == 0 &&
                   ptsname_r(cable->master, cable->path, sizeof cable->path) == 0;
    /* With no user at all, the master would be readable for ever. */
    cable->slave = is_made ? open(cable->path, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    const struct termios2 raw = {.c_cflag = B115200 | CS8 | CREAD | CLOCAL, .c_cc[VMIN] = 1};
    if (cable->slave < 0 || ioctl(cable->slave, TCSETS2, &raw) != 0 ||
        inotify_add_watch(cable->watch, cable->path, IN_OPEN | IN_CLOSE) < 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "cannot make a pty: %s",
                    g_strerror(errno));
        return false;
    }
    bool is_linked = link == NULL || make_link(cable, link, error);
    cable->link = is_linked ? g_strdup(link) : NULL;
    return is_linked;
}

void cable_close(cable_t *cable) {
    g_autofree char *target = cable->link != NULL ? g_file_read_link(cable->link, NULL) : NULL;
    g_autofree char *own = link_target(cable);
    if (g_strcmp0(target, own) == 0) {
        g_unlink(cable->link);
    }
    g_free(cable->link);
    g_rand_free(cable->chance);
    close(cable->watch);
    close(cable->slave);
    close(cable->master);
}

bool cable_was_opened(cable_t *cable) {
    bool was_opened = false;
    for (struct inotify_event event; read(cable->watch, &event, sizeof event) == sizeof event;) {
        if ((event.mask & IN_OPEN) != 0) {
            was_opened |= cable->users++ == 0;
        } else {
            cable->users = MAX(cable->users - 1, 0);
        }
    }
    return was_opened;
}

static bool rates_agree(const cable_t *cable, uint32_t baud) {
    struct termios2 settings = {0};
    ioctl(cable->slave, TCGETS2, &settings);
    return ABS((double)settings.c_ospeed - baud) <= MOST_BAUD_ERROR * baud;
}

static void carry(cable_t *cable, uint32_t baud, const uint8_t *bytes, size_t size,
                  GByteArray *out) {
    bool agree = rates_agree(cable, baud);
    cable->bytes += size;
    for (size_t i = 0; i < size; i++) {
        uint8_t twice[2] = {bytes[i], bytes[i]};
        guint count = 1;
        if (!agree) {
            twice[0] = (uint8_t)g_rand_int(cable->chance);
        } else if (cable->damage > 0 && g_rand_double(cable->chance) < cable->damage) {
            cable->damaged++;
            count = (guint)g_rand_int_range(cable->chance, 0, 3);
            twice[0] ^= (uint8_t)((count == 1) << g_rand_int_range(cable->chance, 0, 8));
        }
        g_byte_array_append(out, twice, count);
    }
}

void cable_receive(cable_t *cable, uint32_t baud, GByteArray *to_board) {
    uint8_t bytes[CHUNK_BYTES];
    ssize_t size = read(cable->master, bytes, sizeof bytes);
    if (size > 0) {
        cable->was_asked = true;
        carry(cable, baud, bytes, (size_t)size, to_board);
    }
}

/* What nobody reads is lost, as it is on USB. */
static void deliver(const cable_t *cable, const GByteArray *bytes) {
    if (cable->users > 0 && write(cable->master, bytes->data, bytes->len) < 0) {
        g_debug("the port's buffer is full");
    }
}

void cable_send(cable_t *cable, uint32_t baud, const uint8_t *bytes, size_t size) {
    g_autoptr(GByteArray) carried = g_byte_array_sized_new((guint)size);
    carry(cable, baud, bytes, size, carried);
    deliver(cable, carried);
    cable->round_trips += cable->was_asked;
    cable->was_asked = false;
}

void cable_send_noise(cable_t *cable) {
    static const char BANNER[] = "\r\nboot: emulated noise\r\n";
    g_autoptr(GByteArray) noise = g_byte_array_new();
    for (int i = 0; i < NOISE_BYTES; i++) {
        g_byte_array_append(noise, &(uint8_t){(uint8_t)g_rand_int(cable->chance)}, 1);
    }
    deliver(cable, g_byte_array_append(noise, (const uint8_t *)BANNER, sizeof BANNER - 1));
}
