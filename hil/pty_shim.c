/* These replace the C library's functions in the whole program, so they pass all else on. */
#undef _FORTIFY_SOURCE
#include "pty_shim.h"

#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default"), used))
#define SYSFS_ENTRY "/sys/class/tty/pts/"

_Thread_local bool pty_shim_is_on;

static bool is_made_up(const char *path) {
    return pty_shim_is_on && strncmp(path, SYSFS_ENTRY, strlen(SYSFS_ENTRY)) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EXPORTED int lstat(const char *restrict path, struct stat *restrict status) {
    if (is_made_up(path)) {
        *status = (struct stat){.st_mode = S_IFLNK};
        return 0;
    }
    return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

/* What a library that was built before glibc 2.33 calls instead. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int __lxstat(int version, const char *path, struct stat *status);
EXPORTED int __lxstat(int version, const char *path, struct stat *status) {
    (void)version;
    return lstat(path, status);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

EXPORTED ssize_t readlink(const char *restrict path, char *restrict target, size_t capacity) {
    if (is_made_up(path)) {
        *target = '.';
        return 1;
    }
    return readlinkat(AT_FDCWD, path, target, capacity);
}

EXPORTED int ioctl(int descriptor, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (pty_shim_is_on && request == TIOCMGET) {
        *(int *)argument = 0;
    }
    if (pty_shim_is_on && (request == TIOCMGET || request == TIOCMBIS || request == TIOCMBIC)) {
        return 0;
    }
    return (int)syscall(SYS_ioctl, descriptor, request, argument);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
