cmake_minimum_required(VERSION 3.22)
project(Hadal VERSION 0.3.0 LANGUAGES C CXX)

option(HADAL_CUDA "Build the CUDA back end if nvcc is found" ON)
option(HADAL_EVERY_GPU "Require CUDA 12, and compile for every GPU generation that it knows" OFF)
option(HADAL_TESTS "Build the tests" ON)
option(HADAL_WERROR "Make the compilers' warnings errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The subfolder of render/system and app/platform that is built.
string(TOLOWER ${CMAKE_SYSTEM_NAME} HADAL_SYSTEM)

# Contraction is off so that every back end rounds where the source says: see render/math/real.hpp.
add_library(hadal_options INTERFACE)
target_include_directories(hadal_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(hadal_options INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${HADAL_WERROR}>:-Werror> -ffp-contract=off -fno-math-errno>)

# Compiles TARGET's sources a dozen at a time, since parsing headers is most of their cost. So names in unnamed
# namespaces must differ between its files.
function(hadal_batch target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endfunction()

include(cmake/embed.cmake)
include(third_party/libraries.cmake)

if(WIN32)
  include(cmake/windows.cmake)
endif()

add_subdirectory(render)
add_subdirectory(cuda)
add_subdirectory(app)
if(WIN32)
  hadal_package_for_windows()
else()
  include(cmake/install.cmake)
endif()
if(HADAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
