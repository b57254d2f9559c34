hadal_test(engine_tests FOLDERS . LIBRARIES hadal_io hadal_cuda)
