file(GLOB target_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/firmware-shared/tower/*.c)
add_library(tower STATIC ${target_sources}
    ${PROJECT_SOURCE_DIR}/firmware-shared/tower/server/battle.c
    ${PROJECT_SOURCE_DIR}/firmware-shared/tower/server/roster.c)
set_target_properties(tower PROPERTIES C_STANDARD 99)
target_compile_options(tower PRIVATE ${HEXBENCH_WARNINGS})
target_link_libraries(tower PUBLIC hexbench_hal)
target_link_libraries(test_tower_rules PRIVATE tower)

hexbench_posix_program(posix_caller firmware/posix_caller.c)
add_dependencies(test_towers_alone towers-server posix_caller)
target_compile_definitions(test_towers_alone PRIVATE POSIX_CALLER="$<TARGET_FILE:posix_caller>")

set_tests_properties(test_towers_windows PROPERTIES RUN_SERIAL ON)
add_test(NAME target_fits_an_atmega328p COMMAND ${fits} 16384 1024 ${target_sources})
