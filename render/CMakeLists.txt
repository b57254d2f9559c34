file(GLOB sources CONFIGURE_DEPENDS math/*.cpp scene/*.cpp deep/*.cpp color/*.cpp engine/*.cpp cpu/*.cpp)
add_library(hadal_render STATIC ${sources})
target_link_libraries(hadal_render
  PUBLIC hadal_options fmt::fmt PkgConfig::MPFR Threads::Threads
  PRIVATE TBB::tbb PkgConfig::HIGHWAY)

add_subdirectory(io)
