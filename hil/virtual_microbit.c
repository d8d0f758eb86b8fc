#include "virtual_chip.h"

#include "base/memory.h"
#include "base/status.h"
#include "platform/child.h"
#include "platform/tool.h"

#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    virtual_chip_t chip;
    char *program;
    child_t qemu;
    int image; /* a copy, since the user's file may change; -1 while the flash is blank */
} microbit_t;

static void stop(microbit_t *microbit) {
    child_kill(&microbit->qemu);
    if (microbit->chip.descriptor >= 0) {
        close(microbit->chip.descriptor);
    }
    microbit->chip.descriptor = -1;
}

static bool load(virtual_chip_t *chip, const char *image, GError **error) {
    microbit_t *microbit = (microbit_t *)chip;
    g_autofree char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(image, &text, &size, NULL) || *text != ':') {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BAD_INPUT, "%s is not Intel HEX", image);
        return false;
    }
    if (microbit->image >= 0) {
        close(microbit->image);
    }
    microbit->image = memory_file_new(text, size);
    return true;
}

static bool reset(virtual_chip_t *chip, GError **error) {
    microbit_t *microbit = (microbit_t *)chip;
    stop(microbit);
    int ends[2];
    if (microbit->image < 0) {
        return true;
    }
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) != 0) {
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "no socket for QEMU: %s",
                    g_strerror(errno));
        return false;
    }
    g_autofree char *path = memory_file_path(microbit->image);
    g_autofree char *loader = g_strconcat("loader,file=", path, NULL);
    const char *uart = "socket,id=uart,fd=" G_STRINGIFY(CHILD_PASSED_DESCRIPTOR);
    const char *command[] = {microbit->program,
                             "-M",
                             "microbit",
                             "-nodefaults",
                             "-display",
                             "none",
                             "-chardev",
                             uart,
                             "-serial",
                             "chardev:uart",
                             "-device",
                             loader,
                             NULL};
    bool has_started =
        child_start(&microbit->qemu, command, &(child_setting_t){.passed = ends[1]}, error);
    close(ends[1]);
    chip->descriptor = ends[0];
    return has_started;
}

static gint64 run(virtual_chip_t *chip, GError **error) {
    microbit_t *microbit = (microbit_t *)chip;
    if (chip->input->len > 0) {
        /* A UART that is not read overruns. */
        send(chip->descriptor, chip->input->data, chip->input->len, MSG_NOSIGNAL);
        g_byte_array_set_size(chip->input, 0);
    }
    uint8_t bytes[1024];
    ssize_t size = read(chip->descriptor, bytes, sizeof bytes);
    if (size == 0 || (size < 0 && errno == ECONNRESET)) {
        child_await(&microbit->qemu, 1000);
        g_set_error(error, HEXBENCH_ERROR, STATUS_BENCH, "QEMU has stopped: %s",
                    microbit->qemu.ending);
        return -1;
    }
    g_byte_array_append(chip->output, bytes, (guint)MAX(size, 0));
    return G_USEC_PER_SEC;
}

static void free_microbit(virtual_chip_t *chip) {
    microbit_t *microbit = (microbit_t *)chip;
    stop(microbit);
    if (microbit->image >= 0) {
        close(microbit->image);
    }
    g_free(microbit->program);
    g_free(microbit);
}

virtual_chip_t *virtual_microbit_new(uint32_t baud, GError **error) {
    char *program = tool_find("qemu-system-arm", "qemu-system-arm", error);
    if (program == NULL) {
        return NULL;
    }
    microbit_t *microbit = g_new(microbit_t, 1);
    *microbit = (microbit_t){
        .chip = {load, reset, run, NULL, free_microbit, .baud = baud, .descriptor = -1},
        .program = program,
        .image = -1};
    return &microbit->chip;
}
