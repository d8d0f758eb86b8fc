/* What the standard library would throw stops the device, as it does on a board. With these here,
 * nothing of its exceptions is linked. */
#include <sketch_core.h>

#include <new>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the library's names
#define STOPS(name, parameters, text)                                                              \
    __attribute__((noreturn)) void __throw_##name parameters {                                     \
        SKETCH_FAIL(text);                                                                         \
    }

extern "C" void *malloc(size_t size);

namespace std {
const nothrow_t nothrow{};

// clang-format off
STOPS(bad_alloc, (), "out of memory")
STOPS(bad_array_new_length, (), "out of memory")
STOPS(bad_function_call, (), "an empty std::function was called")
STOPS(invalid_argument, (const char *), "std::invalid_argument was thrown")
STOPS(length_error, (const char *), "std::length_error was thrown")
STOPS(logic_error, (const char *), "std::logic_error was thrown")
STOPS(out_of_range, (const char *), "std::out_of_range was thrown")
STOPS(out_of_range_fmt, (const char *, ...), "std::out_of_range was thrown")
// clang-format on

/* What make_shared() compares where there is no RTTI. */
class type_info;
struct _Sp_make_shared_tag {
    static bool _S_eq(const type_info &) noexcept;
};

bool _Sp_make_shared_tag::_S_eq(const type_info &) noexcept {
    return false;
}
} // namespace std

extern "C" {
char __libc_single_threaded = 1;

/* The library's ready-made parts name these two, which only an exception reaches. */
void __gxx_personality_v0() {
}

void _Unwind_Resume() {
}

void __cxa_throw_bad_array_new_length() {
    std::__throw_bad_alloc();
}
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

void *operator new(size_t size, const std::nothrow_t &) noexcept {
    return malloc(size);
}

void *operator new[](size_t size, const std::nothrow_t &) noexcept {
    return malloc(size);
}
