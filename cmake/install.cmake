# cmake --install, and a .deb from cpack. The program finds share/hexbench from its own place, so an
# installed tree can be moved.

include(CMakePackageConfigHelpers)

set(manual ${PROJECT_BINARY_DIR}/hexbench.1)
add_custom_command(OUTPUT ${manual} COMMAND hexbench --manual > ${manual} DEPENDS hexbench)
add_custom_target(hexbench_manual ALL DEPENDS ${manual})

set_target_properties(hexbench_hal PROPERTIES EXPORT_NAME hal)
install(TARGETS hexbench hexbench_library hexbench_hal EXPORT hexbench
        RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
install(TARGETS towers-server DESTINATION bin)
install(PROGRAMS scripts/hunt-parallel DESTINATION bin RENAME hexbench-hunt-parallel)
install(DIRECTORY hal/include/hal sim/embed/include/hexbench DESTINATION include)

install(DIRECTORY assets hal firmware-shared ${share}/arduino DESTINATION share/hexbench)
install(DIRECTORY ${share}/native DESTINATION share/hexbench USE_SOURCE_PERMISSIONS
        PATTERN "*.ld" EXCLUDE)
install(FILES sim/engines/runtime/firmware.ld DESTINATION share/hexbench/native)
install(FILES ${PROJECT_BINARY_DIR}/Hexbench.zip DESTINATION share/hexbench/arduino)

install(FILES ${manual} DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME hexbench)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/hexbench)
install(DIRECTORY docs DESTINATION share/doc/hexbench)
install(FILES packaging/workflow.yml DESTINATION share/doc/hexbench/packaging)

# So that the manual's links lead somewhere.
install(DIRECTORY tests/consumer DESTINATION share/doc/hexbench/tests)
install(DIRECTORY sim/embed/include DESTINATION share/doc/hexbench/sim/embed)
foreach(folder assets hal firmware-shared)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual-links)
    file(CREATE_LINK ../../hexbench/${folder} ${PROJECT_BINARY_DIR}/manual-links/${folder} SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/manual-links/${folder} DESTINATION share/doc/hexbench)
endforeach()

install(EXPORT hexbench NAMESPACE hexbench:: FILE hexbenchConfig.cmake DESTINATION lib/cmake/hexbench)
write_basic_package_version_file(hexbenchConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/hexbenchConfigVersion.cmake DESTINATION lib/cmake/hexbench)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    set(CPACK_GENERATOR DEB)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_PACKAGE_CONTACT "The hexbench maintainers")
    set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator and test bench for networked game devices")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # It compiles firmware as it runs, and three of the games are for an AVR.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, libc6-dev, gcc-avr, avr-libc, fonts-inter, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb, espeak-ng, avrdude")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS
        "libglib2.0-dev, liblua5.4-dev, libenet-dev, libdw-dev, libserialport-dev, libsimavr-dev, parallel")
    include(CPack)
endif()
