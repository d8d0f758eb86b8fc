# Held to C99 and the strict warnings, with the fixes; cross_compilers_accept has them without.
file(GLOB gallery_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/firmware-shared/gallery/*.c)
add_library(gallery OBJECT ${gallery_sources})
set_target_properties(gallery PROPERTIES C_STANDARD 99)
target_compile_definitions(gallery PRIVATE FIXED=1)
target_compile_options(gallery PRIVATE ${HEXBENCH_WARNINGS})
target_link_libraries(gallery PRIVATE hexbench_hal)
