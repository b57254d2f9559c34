# What `cmake --install` copies, and how CPack wraps it. Shaders, fonts, palettes and the gallery are in the program.
include(GNUInstallDirs)

configure_file(assets/hadal.1.in hadal.1 @ONLY)
set(private_libraries lib/hadal)
file(RELATIVE_PATH from_program /${CMAKE_INSTALL_BINDIR} /${private_libraries})
set_target_properties(hadal PROPERTIES INSTALL_RPATH $ORIGIN/${from_program})
# For a library that another one loads, as NVRTC does libnvrtc-builtins, the loader searches the program's RPATH but
# not its RUNPATH.
target_link_options(hadal PRIVATE LINKER:--disable-new-dtags)
if(imgui_DIR)  # conda-forge's Dear ImGui and GLFW are shared libraries, in a folder that the loader does not search
  set_target_properties(hadal PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(CMAKE_CUDA_COMPILER AND (HADAL_CUDA OR HADAL_EVERY_GPU))
  include(cmake/nvrtc.cmake)
endif()
install(TARGETS hadal RUNTIME_DEPENDENCY_SET linked)
install(FILES assets/hadal.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES assets/hadal.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
install(FILES ${PROJECT_BINARY_DIR}/hadal.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hadal)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hadal)

# The notices of what is compiled into the program, where the distribution has them.
foreach(package fonts-inter libimgui-dev libstb-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hadal/notices RENAME ${package})
endforeach()

# The tarball also brings the libraries that a desktop may lack, or have under another version. The rest must be the
# system's own, since its OpenGL driver uses them too.
install(RUNTIME_DEPENDENCY_SET linked
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|mvec|gcc_s|stdc[+][+]|z|png16)[.]so" "^lib(X|xcb|GL|bsd|md)"
  DESTINATION ${private_libraries} COMPONENT portable EXCLUDE_FROM_ALL)
foreach(package libfmt-dev libglfw3-dev libgmp-dev libhwy-dev libimath-dev libjpeg-dev libmpfr-dev libopenexr-dev libtbb-dev)
  install(FILES /usr/share/doc/${package}/copyright OPTIONAL COMPONENT portable EXCLUDE_FROM_ALL
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hadal/notices RENAME ${package})
endforeach()
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/package_parts.cmake)
file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} @ONLY CONTENT [[
if(CPACK_GENERATOR STREQUAL TGZ)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "@PROJECT_BINARY_DIR@" Hadal portable /)
endif()
]])

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME hadal)
set(CPACK_PACKAGE_CONTACT "Hadal maintainers <maintainers@users.noreply.hadal.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Real-time deep-zoom fractal explorer")
set(CPACK_PACKAGE_DESCRIPTION "Explores the Mandelbrot set and its relatives on an NVIDIA GPU or on the CPU,
and renders posters and zoom videos.")
set(CPACK_PACKAGE_FILE_NAME hadal-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1)  # GLFW loads it at run time, which dpkg-shlibdeps cannot see
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, zenity")
include(CPack)
