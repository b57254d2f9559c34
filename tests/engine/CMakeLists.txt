hadal_test(engine_tests FOLDERS . LIBRARIES hadal_io hadal_cuda)

if(TARGET hadal_loops_avx2)
  add_test(NAME engine.instruction_sets
    COMMAND ${HADAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_instruction_sets.py ${CMAKE_NM}
            $<TARGET_OBJECTS:hadal_loops_avx2> $<TARGET_OBJECTS:hadal_loops_avx512>)
endif()
