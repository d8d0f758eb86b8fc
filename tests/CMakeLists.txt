pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(AVR_GCC avr-gcc REQUIRED)

add_library(test_support STATIC support/program.c support/background.c support/boards.c support/desktop.c)
target_link_libraries(test_support PUBLIC hexbench_base PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
    HEXBENCH="$<TARGET_FILE:hexbench>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# Games are held to C99 and the strict warnings here; users' hexbench compiles them itself.
file(GLOB wand_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/firmware-shared/wand/*.c)
add_library(wand STATIC ${wand_sources})
set_target_properties(wand PROPERTIES C_STANDARD 99)
target_compile_options(wand PRIVATE ${HEXBENCH_WARNINGS})
target_include_directories(wand INTERFACE ${PROJECT_SOURCE_DIR}/firmware-shared)
target_link_libraries(wand PUBLIC hexbench_hal)

# Only so that the linter has their compile commands.
file(GLOB other_firmware CONFIGURE_DEPENDS firmware/*.c ${PROJECT_SOURCE_DIR}/bench/*.c)
add_library(other_firmware OBJECT EXCLUDE_FROM_ALL ${other_firmware})
target_link_libraries(other_firmware PRIVATE hexbench_hal)
file(GLOB real_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/hal/agent/real*.c)
add_library(host_board OBJECT EXCLUDE_FROM_ALL host_board/port.c ${real_sources}
    ${PROJECT_SOURCE_DIR}/hal/agent/serial.c)
target_link_libraries(host_board PRIVATE hexbench_hal hexbench_wire)
target_compile_definitions(host_board PRIVATE _GNU_SOURCE AGENT_HAS_BOARD)

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_support hexbench_links hexbench_wire wand PkgConfig::SIMAVR)
    target_compile_options(${name} PRIVATE -Wall -Wextra)
    set_target_properties(${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    add_dependencies(${name} hexbench)
    if(NOT name STREQUAL test_duel_on_boards)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 400)
    endif()
endforeach()
foreach(name test_journal test_remote test_wire)
    target_link_libraries(${name} PRIVATE hexbench_engines)
endforeach()
# All of the duel takes a minute on an emulated board, so two at once get a part of it.
foreach(boards microbit uno)
    add_test(NAME duel_on_${boards} COMMAND test_duel_on_boards ${boards})
    set_tests_properties(duel_on_${boards} PROPERTIES TIMEOUT 600 COST 1000)
endforeach()
add_test(NAME duel_on_both COMMAND test_duel_on_boards both pose)
# Real time passes in these, so they get the machine to themselves.
set_tests_properties(test_windows test_remote PROPERTIES RUN_SERIAL ON)

set(own_folders HEXBENCH_CACHE=${PROJECT_BINARY_DIR}/cache
    HEXBENCH_RECORDINGS=${PROJECT_BINARY_DIR}/recordings)
file(GLOB scenarios CONFIGURE_DEPENDS scenarios/*.lua ${PROJECT_SOURCE_DIR}/assets/scenarios/*.lua)
foreach(scenario ${scenarios})
    get_filename_component(name ${scenario} NAME_WE)
    add_test(NAME scenario_${name} COMMAND hexbench test ${scenario})
    set_tests_properties(scenario_${name} PROPERTIES
        TIMEOUT 400 ENVIRONMENT "${own_folders}")
endforeach()

# The wand leaves half of the chip, and the agent fits into that even with every call in use.
file(GLOB agent_sources ${PROJECT_SOURCE_DIR}/hal/agent/*.c ${PROJECT_SOURCE_DIR}/hal/wire/*.c)
list(FILTER agent_sources EXCLUDE REGEX "/real[a-z_]*\\.c$")
set(fits ${CMAKE_CURRENT_SOURCE_DIR}/fits_atmega328p)
add_test(NAME wand_fits_an_atmega328p COMMAND ${fits} 16384 1024 ${wand_sources})
add_test(NAME agent_fits_an_atmega328p COMMAND ${fits} 12288 600 ${agent_sources})
add_test(NAME cross_compilers_accept COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cross_compilers_accept)

# What only one game or port needs.
file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition ${additions})
    include(${addition})
endforeach()

# The group `sanitize` leaves these out, for time.
set_tests_properties(duel_on_microbit duel_on_uno test_engines test_serial_link test_remote test_real_parts
    test_chill_boards test_chill_window test_tag_windows test_towers_windows test_towers test_tag
    test_bench test_arduino_alone test_gallery test_hunt_shards cross_compilers_accept PROPERTIES LABELS long)
set_tests_properties(test_engines test_serial_link PROPERTIES COST 1000)
