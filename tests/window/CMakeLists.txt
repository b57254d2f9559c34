hadal_test(window_tests FOLDERS . LIBRARIES hadal_window)
