hadal_test(math_tests FOLDERS . LIBRARIES hadal_render)
