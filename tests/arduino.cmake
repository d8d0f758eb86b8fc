# The ESP boards' sockets are tested on the PC's build of their TCP stack. The simulator is left out,
# since its own TCP has functions of the same names.
pkg_check_modules(LWIP REQUIRED IMPORTED_TARGET lwip)
set_property(TARGET test_arduino_sockets
             PROPERTY LINK_LIBRARIES PkgConfig::LWIP PkgConfig::CMOCKA hexbench_hal)
target_compile_definitions(test_arduino_sockets PRIVATE _GNU_SOURCE)
