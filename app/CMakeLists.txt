add_library(hadal_backend_choice STATIC backend_choice.cpp)
target_link_libraries(hadal_backend_choice PUBLIC hadal_render hadal_cuda)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/window/CMakeLists.txt)
  add_subdirectory(window)
endif()

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(hadal_cli STATIC ${sources})
target_link_libraries(hadal_cli
  PUBLIC hadal_io hadal_backend_choice
  PRIVATE hadal_window CLI11::CLI11 nlohmann_json::nlohmann_json)
# CLI11 takes long to optimise and runs once.
set_source_files_properties(cli/command.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS HADAL_VERSION="${PROJECT_VERSION}")

add_executable(hadal main.cpp)
target_link_libraries(hadal PRIVATE hadal_cli)
