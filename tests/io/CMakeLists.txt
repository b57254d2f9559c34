# stb_image shares no code with the libraries that write the images.
hadal_test(io_tests FOLDERS . LIBRARIES hadal_io PkgConfig::STB)
target_compile_definitions(io_tests PRIVATE HADAL_DOCS="${PROJECT_SOURCE_DIR}/docs"
  HADAL_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
