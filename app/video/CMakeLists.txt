file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hadal_video STATIC ${sources})
hadal_batch(hadal_video)
target_link_libraries(hadal_video PUBLIC hadal_render PRIVATE hadal_io hadal_platform)
