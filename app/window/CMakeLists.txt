include(${PROJECT_SOURCE_DIR}/third_party/window.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../workspace/*.cpp ../ui/*.cpp ../features/*.cpp)
add_library(hadal_window STATIC ${sources})
hadal_batch(hadal_window)
target_compile_definitions(hadal_window PUBLIC GLFW_INCLUDE_NONE)
set_source_files_properties(system_report.cpp PROPERTIES COMPILE_DEFINITIONS HADAL_VERSION="${PROJECT_VERSION}")
target_link_libraries(hadal_window
  PUBLIC hadal_render hadal_io hadal_platform hadal_video hadal_backend_choice glfw
  PRIVATE hadal_glad hadal_imgui)

hadal_embed(hadal_window picture_vert ${PROJECT_SOURCE_DIR}/shaders/picture.vert)
hadal_embed(hadal_window picture_frag ${PROJECT_SOURCE_DIR}/shaders/picture.frag)
