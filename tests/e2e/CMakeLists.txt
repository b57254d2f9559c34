add_executable(failing_explorer failing_explorer.cpp)
target_compile_options(failing_explorer PRIVATE -O0)
target_link_libraries(failing_explorer PRIVATE hadal_cli hadal_window)

# Each file drives the real window on a display of its own.
file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
  cmake_path(GET file STEM name)
  add_test(NAME e2e.${name} COMMAND ${HADAL_PYTHON} -B -m unittest -v ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(e2e.${name} PROPERTIES
    ENVIRONMENT "HADAL=$<TARGET_FILE:hadal>;CMAKE=${CMAKE_COMMAND}" LABELS e2e RESOURCE_LOCK display TIMEOUT 600)
endforeach()
