# The Arduino library, as a folder for a sketchbook and as a file for "Add .ZIP Library". It holds
# copies, because the Arduino tools compile only what lies under its own src/.

function(hexbench_arduino_library)
    set(hal ${PROJECT_SOURCE_DIR}/hal)
    set(port ${hal}/ports/arduino)
    set(parent ${PROJECT_BINARY_DIR}/share/hexbench/arduino)
    set(library ${parent}/Hexbench)
    set(zip ${PROJECT_BINARY_DIR}/Hexbench.zip)

    # Their version is the project's.
    set(manifests "")
    foreach(name library.properties library.json)
        configure_file(${port}/${name} ${PROJECT_BINARY_DIR}/arduino/${name} @ONLY)
        list(APPEND manifests ${PROJECT_BINARY_DIR}/arduino/${name})
    endforeach()

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS
         ${port}/src/* ${port}/examples/* ${hal}/include/* ${hal}/wire/* ${hal}/agent/*
         ${hal}/ports/libc/*)
    # So that a file which has gone counts as a change too.
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/arduino/sources.txt CONTENT "${sources}")

    set(do ${CMAKE_COMMAND} -E)
    add_custom_command(OUTPUT ${zip} ${library}/library.properties
        COMMAND ${do} rm -rf ${library} ${zip}
        COMMAND ${do} copy_directory ${port}/src ${library}/src
        COMMAND ${do} copy_directory ${port}/examples ${library}/examples
        COMMAND ${do} copy_directory ${hal}/include ${library}/src
        COMMAND ${do} copy_directory ${hal}/wire ${library}/src/wire
        COMMAND ${do} copy_directory ${hal}/agent ${library}/src/agent
        COMMAND ${do} copy ${hal}/ports/libc/stop.c ${library}/src/ports/libc/stop.h
        COMMAND ${do} copy ${hal}/ports/libc/streams.c ${library}/src/ports/libc/streams.h
        COMMAND ${do} copy ${manifests} ${PROJECT_SOURCE_DIR}/LICENSE ${library}
        COMMAND ${do} chdir ${parent} ${do} tar cf ${zip} --format=zip Hexbench
        DEPENDS ${sources} ${manifests} ${PROJECT_SOURCE_DIR}/LICENSE
                ${PROJECT_BINARY_DIR}/arduino/sources.txt
        COMMENT "Assembling the Arduino library"
        VERBATIM)
    add_custom_target(hexbench_arduino ALL DEPENDS ${zip})
endfunction()
hexbench_arduino_library()
