# One target a layer. A layer can include only its own headers and those of the layers that it
# names, because each gets an include folder that holds nothing but a link to it.

set(HEXBENCH_WARNINGS
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wformat=2 -Wundef -Wwrite-strings -Wdouble-promotion)
if(HEXBENCH_WERROR)
    list(APPEND HEXBENCH_WARNINGS -Werror)
endif()

function(hexbench_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" FOLDER "USES;LIBRARIES")
    if(NOT layer_FOLDER)
        set(layer_FOLDER sim/${name})
    endif()
    set(folder ${PROJECT_SOURCE_DIR}/${layer_FOLDER})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/layers/${name})
    file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/layers/${name}/${name} SYMBOLIC)
    list(TRANSFORM layer_USES PREPEND hexbench_)
    add_library(hexbench_${name} STATIC ${sources})
    target_include_directories(hexbench_${name} PUBLIC ${PROJECT_BINARY_DIR}/layers/${name})
    target_link_libraries(hexbench_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
    target_compile_options(hexbench_${name} PRIVATE ${HEXBENCH_WARNINGS})
endfunction()
