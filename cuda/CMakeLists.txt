if(HADAL_CUDA AND NOT WIN32)
  include(CheckLanguage)
  check_language(CUDA)
endif()

if(NOT HADAL_EVERY_GPU AND (NOT HADAL_CUDA OR NOT CMAKE_CUDA_COMPILER))
  message(STATUS "Building without CUDA")
  add_library(hadal_cuda STATIC absent.cpp)
  target_link_libraries(hadal_cuda PUBLIC hadal_render)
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
if(WIN32)  # the toolkit is one for Linux, of which only the driver's headers are used
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --dryrun -c none.cu ERROR_VARIABLE plan)
  string(REGEX MATCH "INCLUDES=\"-I([^\"]+)" plan "${plan}")
  find_path(CUDAToolkit_INCLUDE_DIRS cudaGL.h REQUIRED PATHS ${CMAKE_MATCH_1} /usr/include NO_CMAKE_FIND_ROOT_PATH)
else()
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  # For cmake/nvrtc.cmake. A search from there could find another toolkit than that of this nvcc.
  set(CUDAToolkit_VERSION_MAJOR ${CUDAToolkit_VERSION_MAJOR} PARENT_SCOPE)
  set(CUDAToolkit_LIBRARY_DIR ${CUDAToolkit_LIBRARY_DIR} PARENT_SCOPE)
endif()

# The kernels become a fat binary with no host code, which the program holds as data.
set(options -std=c++20 --fmad=false --expt-relaxed-constexpr -I${PROJECT_SOURCE_DIR})
if(NOT HADAL_EVERY_GPU)  # for profilers; it takes more room than the code
  list(APPEND options -lineinfo)
endif()
if(HADAL_WERROR)
  list(APPEND options --Werror=all-warnings)
endif()
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND options -ccbin ${CMAKE_CUDA_HOST_COMPILER})
endif()
foreach(architecture ${CMAKE_CUDA_ARCHITECTURES})
  if(NOT architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
    list(APPEND options -arch=${architecture})  # such as native or all-major
    continue()
  endif()
  if(NOT CMAKE_MATCH_2 STREQUAL -virtual)
    # The kernels need nothing newer than Turing has, so later cards share its PTX, which is slow to make.
    set(source ${CMAKE_MATCH_1})
    if(source GREATER 75)
      set(source 75)
    endif()
    list(APPEND options -gencode=arch=compute_${source},code=sm_${CMAKE_MATCH_1})
  endif()
  if(NOT CMAKE_MATCH_2 STREQUAL -real)
    list(APPEND options -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
  endif()
endforeach()
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CUDA_FLAGS}")
set(fatbin ${CMAKE_CURRENT_BINARY_DIR}/built_in_kernels.fatbin)
add_custom_command(OUTPUT ${fatbin}
  COMMAND ${CMAKE_CUDA_COMPILER} ${options} ${flags} -MD -MF ${fatbin}.d -fatbin -o ${fatbin}
          ${CMAKE_CURRENT_SOURCE_DIR}/built_in_kernels.cu
  DEPENDS built_in_kernels.cu DEPFILE ${fatbin}.d VERBATIM)
# The assembler reads it in. A compiler would take long over megabytes of literals.
file(CONFIGURE OUTPUT built_in_kernels.c @ONLY CONTENT [[
#ifdef _WIN32
#define CONSTANTS ".rdata"
#else
#define CONSTANTS ".rodata"
#endif
__asm__(".section " CONSTANTS "\n.balign 64\n.globl hadal_built_in_kernels\nhadal_built_in_kernels:\n.incbin \"@fatbin@\"\n.text");
]])
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/built_in_kernels.c PROPERTIES
  OBJECT_DEPENDS ${fatbin} SKIP_UNITY_BUILD_INCLUSION ON)

add_library(hadal_cuda STATIC cuda_backend.cpp device.cpp driver.cpp interop.cpp kernel_table.cpp nvrtc.cpp
  stage_compiler.cpp ${CMAKE_CURRENT_BINARY_DIR}/built_in_kernels.c)
hadal_batch(hadal_cuda)
target_include_directories(hadal_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(hadal_cuda PUBLIC hadal_render)
target_compile_definitions(hadal_cuda PRIVATE HADAL_TOOLKIT_LIBRARIES="${CUDAToolkit_LIBRARY_DIR}")

if(WIN32)
  set(asserts ${CMAKE_CURRENT_BINARY_DIR}/layout_asserts.cpp)
  add_custom_command(OUTPUT ${asserts}
    COMMAND c++ -std=c++20 -I${PROJECT_SOURCE_DIR} -MD -MF ${asserts}.d -MT ${asserts}
            ${CMAKE_CURRENT_SOURCE_DIR}/write_layout_asserts.cpp -o write_layout_asserts
    COMMAND ./write_layout_asserts ${asserts}
    DEPENDS write_layout_asserts.cpp DEPFILE ${asserts}.d VERBATIM)
  set_source_files_properties(${asserts} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(hadal_cuda PRIVATE ${asserts})
endif()

# What a typed formula is compiled with at run time, as one text: each header after those that it includes.
set(headers "")
foreach(header cuda/nvrtc_shim.cuh
    render/math/real.hpp render/math/plane.hpp render/math/elementary.hpp render/math/complex_functions.hpp
    render/formula/op.hpp render/formula/interpreter.hpp render/formula/critical_point.hpp render/formula/machine.hpp
    render/scene/size.hpp render/scene/step.hpp render/scene/trap_shape.hpp
    render/iterate/sample.hpp render/iterate/channels.hpp render/iterate/rules.hpp render/iterate/second_run.hpp
    render/iterate/typed/threshold_crossing.hpp render/iterate/interior.hpp
    render/iterate/work_queue.hpp render/iterate/stage.hpp render/iterate/grid.hpp render/iterate/slice_args.hpp
    render/iterate/derivative.hpp render/iterate/multiplier.hpp render/iterate/direct.hpp
    render/iterate/typed/interpreted.hpp
    render/math/float_pair.hpp render/math/wide.hpp render/math/wide_complex.hpp render/math/offset_functions.hpp
    render/formula/offsets/offset_interpreter.hpp render/iterate/derived/orbit_table.hpp
    render/iterate/derived/perturbed_state.hpp render/iterate/derived/look_ahead.hpp render/iterate/derived/perturbed.hpp
    render/iterate/cycle_detector.hpp render/iterate/offsets.hpp render/iterate/jumps.hpp
    render/iterate/period_rule.hpp render/iterate/minibrot.hpp
    render/formula/colouring/colouring_traits.hpp render/formula/colouring/colouring_machine.hpp
    render/iterate/gather/direct_walkers.hpp render/iterate/gather/deep_walkers.hpp render/iterate/gather/gatherer.hpp
    render/iterate/gather/gathering.hpp
    cuda/slice_launch.hpp cuda/loops.cuh)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${header})
  file(READ ${PROJECT_SOURCE_DIR}/${header} text)
  string(REGEX REPLACE "#(include|pragma once)[^\n]*" "" text "${text}")
  string(APPEND headers "${text}")
endforeach()
file(CONFIGURE OUTPUT stage_headers.txt @ONLY CONTENT "@headers@")
hadal_embed(hadal_cuda stage_headers ${CMAKE_CURRENT_BINARY_DIR}/stage_headers.txt)

# For the test that the stages compile under NVRTC.
if(TARGET CUDA::nvrtc)
  add_library(hadal_nvrtc INTERFACE)
  target_link_libraries(hadal_nvrtc INTERFACE CUDA::nvrtc)
endif()
