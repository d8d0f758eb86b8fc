cmake_minimum_required(VERSION 3.20)
project(hexbench VERSION 0.1.0 LANGUAGES C)

option(HEXBENCH_SANITIZE "Build the simulator with ASan and UBSan" OFF)
option(HEXBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(HEXBENCH_TESTS "Build the tests" OFF)
option(HEXBENCH_FUZZ "With clang and the tests: build tests/fuzz for libFuzzer, ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O3 -g")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/layers.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4)
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(DW REQUIRED IMPORTED_TARGET libdw)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(SERIAL REQUIRED IMPORTED_TARGET libserialport)
pkg_check_modules(SIMAVR REQUIRED IMPORTED_TARGET simavr)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(RECORD REQUIRED IMPORTED_TARGET libzstd jansson>=2.13)
pkg_check_modules(WINDOWS REQUIRED IMPORTED_TARGET sdl2>=2.0.22 SDL2_ttf>=2.20 fontconfig libpng)

add_library(hexbench_hal INTERFACE)
target_include_directories(hexbench_hal INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/hal/include> $<INSTALL_INTERFACE:include>)

# ---- What hexbench needs beside it when it runs. Sources are linked, so edits count at once.

set(share ${PROJECT_BINARY_DIR}/share/hexbench)
file(MAKE_DIRECTORY ${share}/native)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${share}/assets SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/hal ${share}/hal SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sim/engines/runtime/firmware.ld ${share}/native/firmware.ld
     SYMBOLIC)

# Linked into firmware: no sanitizer, and no debug lines, so that a crash names the user's own.
function(hexbench_runtime name)
    list(TRANSFORM ARGN PREPEND sim/engines/runtime/)
    add_library(hexbench_${name} STATIC ${ARGN})
    target_link_libraries(hexbench_${name} PRIVATE hexbench_hal)
    target_compile_definitions(hexbench_${name} PRIVATE _POSIX_C_SOURCE=200809L)
    target_compile_options(hexbench_${name} PRIVATE ${HEXBENCH_WARNINGS} -O2 -g0 -fPIC -fno-builtin
        -fno-inline -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE)
    set_target_properties(hexbench_${name} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} ARCHIVE_OUTPUT_DIRECTORY ${share}/native)
endfunction()
hexbench_runtime(runtime print.c state.c stop.c)
hexbench_runtime(heap heap.c)
include(cmake/arduino.cmake)

# ---- The simulator

if(HEXBENCH_FUZZ)
    add_compile_options(-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
elseif(HEXBENCH_SANITIZE)
    add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all
                        --param=asan-use-after-return=0)
    add_link_options(-fsanitize=address,undefined)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
    # The paths that matter are many short calls; vector code only slows their stores.
    add_compile_options(-fno-plt -fno-tree-slp-vectorize)
endif()
# Fused arithmetic would make digests depend on the processor.
add_compile_options(-ffp-contract=off)
# sim/platform/guest_stack.h pushes from inline assembly.
add_compile_options(-mno-red-zone)

add_library(hexbench_wire STATIC hal/wire/wire.c hal/wire/frames.c)
add_library(hexbench_agent STATIC hal/agent/agent.c hal/agent/probe_memory.c)
add_library(hexbench_enet STATIC hal/ports/enet/enet_stream.c)
target_include_directories(hexbench_wire PUBLIC hal)
target_link_libraries(hexbench_agent PUBLIC hexbench_wire hexbench_hal)
target_link_libraries(hexbench_enet PUBLIC hexbench_wire PkgConfig::ENET)
foreach(target wire agent enet)
    set_target_properties(hexbench_${target} PROPERTIES C_STANDARD 99)
    target_compile_options(hexbench_${target} PRIVATE ${HEXBENCH_WARNINGS})
endforeach()

hexbench_layer(base)
target_link_libraries(hexbench_base PUBLIC PkgConfig::GLIB m)
target_compile_definitions(hexbench_base PUBLIC _GNU_SOURCE HEXBENCH_VERSION="${PROJECT_VERSION}")
hexbench_layer(platform USES base LIBRARIES PkgConfig::DW PkgConfig::ELF ${CMAKE_DL_LIBS})
hexbench_layer(world USES base hal LIBRARIES PkgConfig::XXHASH)
hexbench_layer(parts USES world)
hexbench_layer(links USES parts)
hexbench_layer(calls USES parts links wire)
hexbench_layer(hil FOLDER hil USES platform wire LIBRARIES PkgConfig::SERIAL PkgConfig::SIMAVR)
hexbench_layer(engines USES calls hil enet LIBRARIES PkgConfig::SIMAVR PkgConfig::ELF)
hexbench_layer(compile USES platform wire LIBRARIES PkgConfig::XXHASH)
hexbench_layer(view USES parts links)
hexbench_layer(record USES view LIBRARIES PkgConfig::RECORD)
hexbench_layer(script USES engines compile view LIBRARIES PkgConfig::LUA)
hexbench_layer(ui USES record platform LIBRARIES PkgConfig::WINDOWS)
hexbench_layer(hunt USES script)
hexbench_layer(cli USES hunt ui)

# Firmware images find the HAL in the program that loads them.
target_link_options(hexbench_engines INTERFACE
    "LINKER:--undefined=hal_millis" "LINKER:--export-dynamic-symbol=hal_*")
# The stack switch is written in assembly, which link-time optimisation cannot see into.
set_source_files_properties(sim/platform/guest_stack.c PROPERTIES COMPILE_OPTIONS -fno-lto)

# The same images run in this one, where the agent is their HAL.
add_executable(hexbench-device sim/device_process/main.c)
target_link_libraries(hexbench-device PRIVATE hexbench_agent hexbench_enet hexbench_platform)
target_include_directories(hexbench-device PRIVATE ${PROJECT_BINARY_DIR}/layers/engines)
target_link_options(hexbench-device PRIVATE "LINKER:--export-dynamic-symbol=hal_*")
target_compile_options(hexbench-device PRIVATE ${HEXBENCH_WARNINGS})
set_target_properties(hexbench-device PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${share}/native)
# Nothing in the program calls the HAL, so link-time optimisation would drop it.
set_source_files_properties(hal/agent/agent.c sim/device_process/main.c PROPERTIES
    COMPILE_OPTIONS -fno-lto)
# A null pointer from firmware is meant to fault in the agent, and be reported as its crash.
target_compile_options(hexbench_agent PRIVATE -fno-delete-null-pointer-checks -fno-sanitize=null)

add_executable(hexbench sim/cli/main.c)
target_link_libraries(hexbench PRIVATE hexbench_cli)
add_dependencies(hexbench hexbench_runtime hexbench_heap hexbench-device hexbench_arduino)
target_compile_options(hexbench PRIVATE ${HEXBENCH_WARNINGS})
include(cmake/posix.cmake)

if(NOT HEXBENCH_SANITIZE)
    include(cmake/embed.cmake)
    include(cmake/install.cmake)
endif()

add_executable(seek EXCLUDE_FROM_ALL bench/tools/seek.c)
target_link_libraries(seek PRIVATE hexbench_record)
target_compile_options(seek PRIVATE ${HEXBENCH_WARNINGS})

if(HEXBENCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
