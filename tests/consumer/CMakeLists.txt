# A project that uses an installed hexbench. With -DHEXBENCH_GIT=URL it builds one instead.
cmake_minimum_required(VERSION 3.20)
project(consumer C)

if(HEXBENCH_GIT)
    include(FetchContent)
    FetchContent_Declare(hexbench GIT_REPOSITORY ${HEXBENCH_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(hexbench)
else()
    find_package(hexbench 0.1 REQUIRED)
endif()

add_library(lamp OBJECT lamp.c)
target_link_libraries(lamp PRIVATE hexbench::hal)

add_executable(test_lamps test_lamps.c)
target_link_libraries(test_lamps PRIVATE hexbench::world cmocka)

enable_testing()
add_test(NAME from_c COMMAND test_lamps WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME from_lua COMMAND hexbench::hexbench test ${PROJECT_SOURCE_DIR}/lamps.lua)
