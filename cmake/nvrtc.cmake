# Has the program find a copy of NVRTC: in the build, the one that ./run fetches for a toolkit without it; once
# installed, one in a folder of its own.
set_target_properties(hadal PROPERTIES BUILD_RPATH $ORIGIN/nvrtc/lib)

set(soname libnvrtc.so.${CUDAToolkit_VERSION_MAJOR})
find_file(nvrtc ${soname} HINTS ${CUDAToolkit_LIBRARY_DIR} ${PROJECT_BINARY_DIR}/nvrtc/lib
  PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} NO_DEFAULT_PATH NO_CACHE)
if(NOT nvrtc)
  if(HADAL_EVERY_GPU)
    message(FATAL_ERROR "The packages bring NVRTC, and this toolkit has no ${soname}. See docs/installing.md.")
  endif()
  return()
endif()

file(REAL_PATH ${nvrtc} nvrtc)
cmake_path(GET nvrtc PARENT_PATH folder)
file(GLOB builtins ${folder}/libnvrtc-builtins.so.${CUDAToolkit_VERSION_MAJOR}.*)
set(notices ${CMAKE_INSTALL_DATADIR}/doc/hadal/notices)
install(FILES ${nvrtc} DESTINATION ${private_libraries} RENAME ${soname} COMPONENT nvrtc)
install(FILES ${builtins} DESTINATION ${private_libraries} COMPONENT nvrtc)
install(FILES assets/nvrtc-notice.txt DESTINATION ${notices} RENAME nvrtc COMPONENT nvrtc)
