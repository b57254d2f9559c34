hadal_test(window_tests FOLDERS . ../workspace ../features ../bench LIBRARIES hadal_window hadal_bench)
