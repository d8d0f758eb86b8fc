target_compile_definitions(test_install PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
set_tests_properties(test_install PROPERTIES DISABLED ${HEXBENCH_SANITIZE})

# Only so that the linter has their compile commands.
add_library(consumer OBJECT EXCLUDE_FROM_ALL consumer/lamp.c consumer/test_lamps.c)
target_link_libraries(consumer PRIVATE hexbench_hal)
target_include_directories(consumer PRIVATE ${PROJECT_SOURCE_DIR}/sim/embed/include)
target_compile_definitions(consumer PRIVATE HEXBENCH_SHARE="")
