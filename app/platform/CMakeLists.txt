file(GLOB sources CONFIGURE_DEPENDS *.cpp ${HADAL_SYSTEM}/*.cpp)
add_library(hadal_platform STATIC ${sources})
target_link_libraries(hadal_platform PUBLIC hadal_render PRIVATE "$<$<PLATFORM_ID:Windows>:winmm;uuid>")
