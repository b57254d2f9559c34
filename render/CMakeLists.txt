file(GLOB sources CONFIGURE_DEPENDS
  system/*.cpp math/*.cpp formula/*.cpp formula/parsers/*.cpp formula/passes/*.cpp formula/offsets/*.cpp
  formula/colouring/*.cpp
  scene/*.cpp deep/*.cpp deep/finder/*.cpp deep/derived/*.cpp deep/steppers/*.cpp color/*.cpp film/*.cpp backend/*.cpp
  plan/*.cpp plan/typed/*.cpp plan/derived/*.cpp plan/gather/*.cpp paint/*.cpp jobs/*.cpp cpu/*.cpp)
file(GLOB system_sources CONFIGURE_DEPENDS system/${HADAL_SYSTEM}/*.cpp)
# The macros of Windows' headers would reach the other sources of a batch.
set_source_files_properties(${system_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
set_source_files_properties(system/windows/utf8_paths.cpp PROPERTIES
  COMPILE_DEFINITIONS HADAL_NARROW_READER="${HADAL_NARROW_READER}")
add_library(hadal_render STATIC ${sources} ${system_sources})
hadal_batch(hadal_render)
target_link_libraries(hadal_render
  PUBLIC hadal_options fmt::fmt PkgConfig::MPFR Threads::Threads
  PRIVATE TBB::tbb PkgConfig::HIGHWAY ${CMAKE_DL_LIBS})

# The CPU's loops, once for each instruction set; cpu/cpu_backend.cpp picks one at run time.
function(hadal_loops isa title)
  add_library(hadal_loops_${isa} OBJECT cpu/loops/loops.cpp)
  target_link_libraries(hadal_loops_${isa} PRIVATE hadal_options PkgConfig::HIGHWAY)
  target_compile_definitions(hadal_loops_${isa} PRIVATE
    HADAL_ISA=${isa} HADAL_ISA_TAG="${isa}" HADAL_LOOPS=${isa}_loops HADAL_ISA_TITLE="${title}")
  # Optimised in every build type, since what is not inlined could be shared between instruction sets.
  target_compile_options(hadal_loops_${isa} PRIVATE -O3 -fno-trapping-math ${ARGN})
  # Or GCC would keep a structure of SIMD vectors in memory, and copy it from place to place.
  target_compile_options(hadal_loops_${isa} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)
  # Clang's `flatten` goes only one call deep, which would leave the period searches' lambdas shared.
  target_compile_options(hadal_loops_${isa} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-mllvm=-inlinehint-threshold=20000>)
  # The loops over lanes only allow vectors, but Clang takes that as a demand, which some operations cannot meet.
  target_compile_options(hadal_loops_${isa} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
  target_sources(hadal_render PRIVATE $<TARGET_OBJECTS:hadal_loops_${isa}>)
endfunction()

# Likewise the transform that squares long numbers; deep/steppers/fft_stepper.cpp picks one.
function(hadal_fft isa)
  add_library(hadal_fft_${isa} OBJECT deep/steppers/simd/fft_square.cpp)
  target_link_libraries(hadal_fft_${isa} PRIVATE hadal_options)
  target_compile_definitions(hadal_fft_${isa} PRIVATE HADAL_FFT=${isa}_fft)
  target_compile_options(hadal_fft_${isa} PRIVATE -O3 ${ARGN})
  set_source_files_properties(deep/steppers/simd/fft_square.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
  target_sources(hadal_render PRIVATE $<TARGET_OBJECTS:hadal_fft_${isa}>)
endfunction()

hadal_loops(baseline "scalar" -O2)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # GCC's generic tuning copies a structure of AVX2 vectors in halves, and reading them back whole then stalls.
  set(avx2 -march=haswell -maes -mtune=skylake-avx512)
  set(avx512 -march=skylake-avx512 -mtune=generic)
  hadal_loops(avx2 "AVX2" ${avx2} -DHADAL_SIMD)
  hadal_loops(avx512 "AVX-512" ${avx512} -DHADAL_SIMD)
  hadal_fft(avx2 ${avx2})
  hadal_fft(avx512 ${avx512})
endif()

add_subdirectory(io)
