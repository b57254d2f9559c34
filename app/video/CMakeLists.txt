file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hadal_video STATIC ${sources})
hadal_batch(hadal_video)
target_link_libraries(hadal_video PUBLIC hadal_render PRIVATE hadal_io hadal_platform TBB::tbb PkgConfig::STB)

# The window has the same font.
hadal_embed(hadal_video inter_regular ${HADAL_INTER_FOLDER}/Inter-Regular.otf)
hadal_embed(hadal_video inter_semibold ${HADAL_INTER_FOLDER}/Inter-SemiBold.otf)
target_include_directories(hadal_video INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/generated)
