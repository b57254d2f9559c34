# A benchmark, which no test runs: see docs/performance.md. It needs AVX2.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_executable(formula_speed formula_speed.cpp)
  target_compile_options(formula_speed PRIVATE -O3 -march=haswell -maes -mtune=generic)
  target_compile_definitions(formula_speed PRIVATE HADAL_ISA=by_hand)
  target_link_libraries(formula_speed PRIVATE hadal_io hadal_cuda PkgConfig::HIGHWAY)
endif()
