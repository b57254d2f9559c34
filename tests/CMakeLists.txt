find_package(GTest REQUIRED)
include(GoogleTest)

# hadal_test(NAME FOLDERS folder... LIBRARIES library...) builds the sources in and under the folders into one program.
# They are compiled as one unit, since GoogleTest's headers cost more than most tests: names must differ between them.
function(hadal_test name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LIBRARIES" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARG_FOLDERS})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_linux_test\\.cpp$")
  endif()
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -O0)  # tests spend their time in the libraries
  target_link_libraries(${name} PRIVATE hadal_options GTest::gtest_main GTest::gmock ${ARG_LIBRARIES})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32)  # .ci/windows runs the rest, and the tests in windows/
  list(FILTER lists EXCLUDE REGEX "/(cpu|cuda|e2e|fuzz|layout|monkey|run|speed)/CMakeLists.txt$")
endif()
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
