# The ESP boards' sockets are tested on the PC's build of their TCP stack. The simulator is left out,
# since its own TCP has functions of the same names.
pkg_check_modules(LWIP REQUIRED IMPORTED_TARGET lwip)
set_property(TARGET test_arduino_sockets
             PROPERTY LINK_LIBRARIES PkgConfig::LWIP PkgConfig::CMOCKA hexbench_hal)
target_compile_definitions(test_arduino_sockets PRIVATE _GNU_SOURCE)

set(duel_as_sketch ${CMAKE_CURRENT_SOURCE_DIR}/arduino/duel_as_sketch $<TARGET_FILE:hexbench>)
add_test(NAME duel_as_esp32_sketch COMMAND ${duel_as_sketch} esp32)
add_test(NAME duel_as_esp8266_sketch COMMAND ${duel_as_sketch} esp8266 --filter reboot)
set_tests_properties(duel_as_esp32_sketch duel_as_esp8266_sketch PROPERTIES
    TIMEOUT 600 COST 1000 LABELS long ENVIRONMENT "${own_folders}")
