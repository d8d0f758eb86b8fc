add_test(NAME a_transfer_on_spi_is_named
    COMMAND hexbench run ${CMAKE_CURRENT_SOURCE_DIR}/scenarios/sketch_parts.lua --headless --for 50ms)
set_tests_properties(a_transfer_on_spi_is_named PROPERTIES
    PASS_REGULAR_EXPRESSION "crash.*sends on SPI" ENVIRONMENT "${own_folders}"
    DEPENDS scenario_sketch_parts)
