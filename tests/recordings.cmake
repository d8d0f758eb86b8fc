target_link_libraries(test_journal PRIVATE hexbench_ui PkgConfig::RECORD)
set_tests_properties(test_timeline PROPERTIES RUN_SERIAL ON)
