file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hadal_bench STATIC ${sources})
hadal_batch(hadal_bench)
target_link_libraries(hadal_bench PUBLIC hadal_io hadal_backend_choice
  PRIVATE hadal_window hadal_imgui nlohmann_json::nlohmann_json)
set_source_files_properties(report.cpp scenes.cpp PROPERTIES COMPILE_OPTIONS -O0)  # they only read and write JSON
hadal_embed(hadal_bench bench_scenes ${PROJECT_SOURCE_DIR}/assets/bench.json)
