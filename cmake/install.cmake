# What `cmake --install` copies, and how CPack wraps it. Shaders, fonts, palettes and the gallery are in the program.
include(GNUInstallDirs)

configure_file(assets/hadal.1.in hadal.1 @ONLY)
if(imgui_DIR)  # conda-forge's Dear ImGui and GLFW are shared libraries, in a folder that the loader does not search
  set_target_properties(hadal PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
if(CMAKE_CUDA_COMPILER AND (HADAL_CUDA OR HADAL_EVERY_GPU))
  include(cmake/nvrtc.cmake)
endif()
install(TARGETS hadal)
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
