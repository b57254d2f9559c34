file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hadal_io STATIC ${sources})
target_link_libraries(hadal_io PUBLIC hadal_render PRIVATE PkgConfig::TOML PNG::PNG JPEG::JPEG)
hadal_embed(hadal_io palettes ${PROJECT_SOURCE_DIR}/assets/palettes/builtin.toml)
