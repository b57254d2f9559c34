add_test(NAME layout.dependencies COMMAND ${HADAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_dependencies.py)
