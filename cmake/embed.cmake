# hadal_embed(TARGET NAME FILE) compiles FILE into TARGET. After `#include "embedded/NAME.hpp"`,
# `hadal::embedded::NAME()` returns its bytes as a std::string_view.
function(hadal_embed target name file)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  file(SIZE ${file} size)
  file(CONFIGURE OUTPUT ${folder}/embedded/${name}.hpp @ONLY CONTENT
    "#pragma once\n#include <string_view>\nnamespace hadal::embedded { std::string_view @name@(); }\n")
  file(CONFIGURE OUTPUT ${folder}/embedded/${name}.cpp @ONLY CONTENT
    "#include \"@name@.hpp\"\nstd::string_view hadal::embedded::@name@() { return {\"@bytes@\", @size@}; }\n")
  set_source_files_properties(${folder}/embedded/${name}.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${folder}/embedded/${name}.cpp)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
