# Laser tag. Each of its devices has its own setup() and loop(), which a static library leaves unlinked.
set(tag ${PROJECT_SOURCE_DIR}/firmware-shared/tag)
file(GLOB tag_sources CONFIGURE_DEPENDS ${tag}/*.c)
add_library(tag STATIC ${tag_sources})
set_target_properties(tag PROPERTIES C_STANDARD 99)
target_compile_options(tag PRIVATE ${HEXBENCH_WARNINGS})
target_link_libraries(tag PUBLIC hexbench_hal)
target_link_libraries(test_tag_rules PRIVATE tag)

foreach(files "gun;player;options;signals" "programmer;options" "base;beacon" "pack;beacon" grenade)
    list(GET files 0 name)
    list(APPEND files kit message)
    list(TRANSFORM files REPLACE ".+" "${tag}/\\0.c")
    add_test(NAME ${name}_fits_an_atmega328p COMMAND ${fits} 16384 1024 ${files})
endforeach()

set_tests_properties(test_tag_windows PROPERTIES RUN_SERIAL ON)
