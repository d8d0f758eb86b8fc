# Chill Adventure's controller and game, held to C99 and the strict warnings.
set(chill_folder ${PROJECT_SOURCE_DIR}/firmware-shared/chill)
file(GLOB controller_sources CONFIGURE_DEPENDS ${chill_folder}/*.c)
file(GLOB game_sources CONFIGURE_DEPENDS ${chill_folder}/game/*.c)
add_library(chill STATIC ${controller_sources} ${game_sources})
set_target_properties(chill PROPERTIES C_STANDARD 99)
# A mistake's words are chosen as the game runs.
target_compile_options(chill PRIVATE ${HEXBENCH_WARNINGS} -Wno-format-nonliteral)
target_link_libraries(chill PUBLIC hexbench_hal)
foreach(name test_chill_levels test_chill_line test_chill_play)
    target_link_libraries(${name} PRIVATE chill)
endforeach()
add_dependencies(test_chill_boards hexbench_arduino)
# Real time passes in these.
set_tests_properties(test_chill_boards test_chill_window PROPERTIES RUN_SERIAL ON)
add_test(NAME chill_fits_an_atmega328p
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fits_atmega328p 4096 256 ${controller_sources})
