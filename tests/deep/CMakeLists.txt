hadal_test(deep_tests FOLDERS . LIBRARIES hadal_render)
