# hexbench::world: the simulator as one object, in which only its interface and the HAL can be seen,
# so that none of its names meets one of the program's.

hexbench_layer(embed USES script)
set(embedded embed script engines calls hil compile view links parts world platform base enet wire)
list(TRANSFORM embedded PREPEND hexbench_)
list(TRANSFORM embedded REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(whole ${PROJECT_BINARY_DIR}/hexbench_whole.o)
add_custom_command(OUTPUT ${whole}
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -O2 -fPIE -flto=auto -flinker-output=nolto-rel -o ${whole}
            -Wl,--whole-archive ${archives}
    COMMAND ${CMAKE_OBJCOPY} --strip-debug --wildcard --keep-global-symbol=hexbench_*
            --keep-global-symbol=hal_* ${whole}
    DEPENDS ${embedded}
    COMMENT "Linking hexbench::world"
    VERBATIM COMMAND_EXPAND_LISTS)

add_library(hexbench_library STATIC ${whole})
add_dependencies(hexbench_library hexbench_runtime hexbench_heap)
set_target_properties(hexbench_library PROPERTIES
    LINKER_LANGUAGE C OUTPUT_NAME hexbench EXPORT_NAME world INTERPROCEDURAL_OPTIMIZATION OFF)
target_include_directories(hexbench_library INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sim/embed/include> $<INSTALL_INTERFACE:include>)
target_compile_definitions(hexbench_library INTERFACE
    "HEXBENCH_SHARE=\"$<BUILD_INTERFACE:${share}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/share/hexbench>\"")
target_link_libraries(hexbench_library INTERFACE ${GLIB_LIBRARIES} ${LUA_LIBRARIES} ${ENET_LIBRARIES}
    ${DW_LIBRARIES} ${ELF_LIBRARIES} ${SERIAL_LIBRARIES} ${SIMAVR_LIBRARIES} m ${CMAKE_DL_LIBS})
target_link_options(hexbench_library INTERFACE "LINKER:--export-dynamic-symbol=hal_*")
add_library(hexbench::world ALIAS hexbench_library)
add_library(hexbench::hal ALIAS hexbench_hal)
add_executable(hexbench::hexbench ALIAS hexbench)
