add_test(NAME run.test_toolkit COMMAND ${HADAL_PYTHON} -B -m unittest -v test_toolkit
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(run.test_toolkit PROPERTIES TIMEOUT 300)
