hadal_test(color_tests FOLDERS . LIBRARIES hadal_io)
