hadal_test(scene_tests FOLDERS . LIBRARIES hadal_render)
