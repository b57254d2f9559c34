hadal_test(film_tests FOLDERS . LIBRARIES hadal_io hadal_video)
