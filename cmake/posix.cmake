# Firmware as a program of its own, on the posix port.

pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET ncurses)

file(GLOB posix_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hal/ports/posix/*.c)
add_library(hexbench_posix STATIC ${posix_sources})
target_link_libraries(hexbench_posix PUBLIC hexbench_hal PRIVATE PkgConfig::NCURSES)
target_compile_definitions(hexbench_posix PRIVATE _GNU_SOURCE)
target_compile_options(hexbench_posix PRIVATE ${HEXBENCH_WARNINGS})

function(hexbench_posix_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE hexbench_posix)
    target_compile_options(${name} PRIVATE ${HEXBENCH_WARNINGS})
    set_target_properties(${name} PROPERTIES C_STANDARD 99)
endfunction()

file(GLOB tower_server_sources CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/firmware-shared/tower/server/*.c)
hexbench_posix_program(towers-server ${tower_server_sources} firmware-shared/tower/protocol.c)
