# libFuzzer targets for the readers of text formats and the parsers of formulas. They need Clang: see docs/file-formats.md.
option(HADAL_FUZZ "Build the fuzzers" OFF)
if(NOT HADAL_FUZZ)
  return()
endif()

# Only the readers are compiled again, under the sanitizers.
set(readers files.cpp formats.cpp lines.cpp text.cpp toml_reader.cpp palette/*.cpp scene/*.cpp foreign/*.cpp
  fractint/*.cpp film/film_file.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/render/io/)
file(GLOB readers CONFIGURE_DEPENDS ${readers})
list(FILTER readers EXCLUDE REGEX "/(palettes|looks|gallery|formula_library)\\.cpp$")  # these read only what is built in
file(GLOB_RECURSE parsers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/render/formula/*.cpp)
add_executable(fuzz_readers readers.cpp ${readers} ${parsers} ${PROJECT_SOURCE_DIR}/render/math/decimal.cpp)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz_readers PRIVATE -O1 -g -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_include_directories(fuzz_readers PRIVATE ${PROJECT_BINARY_DIR}/render/io/generated)
# The library has the readers too, batched with files that are needed. The first definitions, these, are taken.
target_link_options(fuzz_readers PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_link_libraries(fuzz_readers PRIVATE hadal_io PkgConfig::TOML)

add_executable(fuzz_formulas formulas.cpp ${parsers} ${PROJECT_SOURCE_DIR}/render/math/decimal.cpp)
target_compile_options(fuzz_formulas PRIVATE -O1 -g -D_GLIBCXX_ASSERTIONS ${sanitizers})
target_link_options(fuzz_formulas PRIVATE ${sanitizers})
target_link_libraries(fuzz_formulas PRIVATE hadal_options fmt::fmt PkgConfig::MPFR)
