if(HADAL_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()

if(NOT HADAL_EVERY_GPU AND (NOT HADAL_CUDA OR NOT CMAKE_CUDA_COMPILER))
  message(STATUS "Building without CUDA")
  add_library(hadal_cuda STATIC absent.cpp)
  target_link_libraries(hadal_cuda PUBLIC hadal_render)
  add_library(hadal_interop ALIAS hadal_cuda)
  return()
endif()

if(HADAL_EVERY_GPU)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE version)
  if(NOT version MATCHES "release 12\\.[89]")
    message(FATAL_ERROR "Only CUDA 12.8 and 12.9 know every GPU generation. Start afresh, with CUDACXX set to such an nvcc.")
  endif()
  # Code for X.Y runs on later cards of generation X. Turing and the GeForce Amperes differ enough to get their own.
  set(CMAKE_CUDA_ARCHITECTURES 50-real 60-real 70-real 75-real 80-real 86-real 90-real 100-real 120)
elseif(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  # Machine code for the card that is here, or else for Hopper; and PTX, which the driver compiles for any other card.
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE supported)
  string(REPLACE "." "" capabilities "${capabilities}")
  string(REGEX MATCH "^[0-9]+" card "${capabilities}")
  if(failed OR NOT card OR NOT supported MATCHES "sm_${card}\n")
    set(card 90)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${card}-real;75-virtual" CACHE STRING "GPU generations to compile for")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # CMake before 3.25.2 does not know the flag
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
add_library(hadal_kernels OBJECT launch.cu)
set_target_properties(hadal_kernels PROPERTIES CUDA_STANDARD 20)
target_link_libraries(hadal_kernels PRIVATE hadal_options)
target_compile_options(hadal_kernels PRIVATE --fmad=false --expt-relaxed-constexpr --Werror=all-warnings -lineinfo)

# The static runtime loads the driver when first used, so the program also starts where there is none.
add_library(hadal_cuda STATIC cuda_backend.cpp check.cpp $<TARGET_OBJECTS:hadal_kernels>)
target_link_libraries(hadal_cuda PUBLIC hadal_render PRIVATE CUDA::cudart_static)

add_library(hadal_interop STATIC interop.cpp)
target_link_libraries(hadal_interop PUBLIC hadal_cuda PRIVATE CUDA::cudart_static)
