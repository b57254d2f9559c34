file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hadal_io STATIC ${sources})
hadal_batch(hadal_io)
target_link_libraries(hadal_io
  PUBLIC hadal_render
  PRIVATE PkgConfig::TOML PNG::PNG ZLIB::ZLIB JPEG::JPEG OpenEXR::OpenEXR OpenEXR::OpenEXRCore)
hadal_embed(hadal_io palettes ${PROJECT_SOURCE_DIR}/assets/palettes/builtin.toml)
hadal_embed(hadal_io looks ${PROJECT_SOURCE_DIR}/assets/looks.toml)
hadal_embed(hadal_io gallery ${PROJECT_SOURCE_DIR}/assets/gallery.toml)
hadal_embed(hadal_io formulas ${PROJECT_SOURCE_DIR}/assets/formulas.toml)
hadal_embed(hadal_io colourings ${PROJECT_SOURCE_DIR}/assets/colourings.toml)
hadal_embed(hadal_io fractint_types ${PROJECT_SOURCE_DIR}/assets/fractint_types.toml)
