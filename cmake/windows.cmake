# What only the cross-build for Windows needs. ./run has built the libraries: see third_party/windows.sh.

# Every thread gets the stack that it has on Linux.
target_link_options(hadal_options INTERFACE -static-libgcc -static-libstdc++ LINKER:--stack,8388608)
# Ours, and not MinGW's: see render/system/windows/fma.cpp.
target_link_options(hadal_options INTERFACE LINKER:--undefined=fma,--undefined=fmaf)

# Without futexes, GCC 12's waits on atomics can miss their wake-up. std::stop_callback waits so, unless it has this.
target_compile_definitions(hadal_options INTERFACE _GLIBCXX_USE_POSIX_SEMAPHORE)

# std::codecvt<wchar_t, char, mbstate_t>::do_in: see render/system/windows/utf8_paths.cpp.
set(HADAL_NARROW_READER _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
target_link_options(hadal_options INTERFACE LINKER:--wrap=${HADAL_NARROW_READER},--undefined=__wrap_${HADAL_NARROW_READER})

foreach(library CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::TOML)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${HADAL_WINDOWS_PREFIX}/include)
endforeach()
file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#define STBI_WINDOWS_UTF8
#include <stb_image.h>
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
add_library(hadal_stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(hadal_stb SYSTEM PUBLIC ${HADAL_WINDOWS_PREFIX}/include/stb)
add_library(PkgConfig::STB ALIAS hadal_stb)

# Beside the programs, so that they run where they are built.
file(GLOB hadal_dlls ${HADAL_WINDOWS_PREFIX}/bin/lib*.dll /usr/x86_64-w64-mingw32/lib/libwinpthread-1.dll
  /usr/lib/gcc/x86_64-w64-mingw32/*-posix/libgcc_s_seh-1.dll)
file(COPY ${hadal_dlls} DESTINATION ${PROJECT_BINARY_DIR})
list(FILTER hadal_dlls EXCLUDE REGEX "libmpc")  # only the tests use it

macro(hadal_package_for_windows)
  add_custom_command(OUTPUT hadal.ico DEPENDS assets/hadal.png VERBATIM
    COMMAND ffmpeg -v error -y -i ${PROJECT_SOURCE_DIR}/assets/hadal.png -c:v png -pix_fmt rgba hadal.ico)
  configure_file(assets/hadal.rc.in hadal.rc @ONLY)
  set_source_files_properties(${PROJECT_BINARY_DIR}/hadal.rc PROPERTIES
    OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/hadal.ico;${PROJECT_SOURCE_DIR}/assets/hadal.manifest")
  add_library(hadal_resources OBJECT ${PROJECT_BINARY_DIR}/hadal.rc)
  target_link_libraries(hadal PRIVATE hadal_resources)

  install(TARGETS hadal DESTINATION .)
  install(FILES ${hadal_dlls} README.md CHANGELOG.md DESTINATION .)
  install(DIRECTORY docs ${HADAL_WINDOWS_PREFIX}/notices DESTINATION .)
  foreach(package fonts-inter libstb-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libz-mingw-w64
      mingw-w64-common gcc-mingw-w64-base)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL DESTINATION notices RENAME ${package})
  endforeach()
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME hadal-${PROJECT_VERSION}-Windows-x86_64)
  set(CPACK_STRIP_FILES ON)
  include(CPack)
endmacro()
