hadal_test(cli_tests FOLDERS . LIBRARIES hadal_cli)

# The system's Python is the one that has NumPy and Pillow.
add_test(NAME cli.program COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_program.py)
set_tests_properties(cli.program PROPERTIES ENVIRONMENT HADAL=$<TARGET_FILE:hadal> TIMEOUT 300)
add_test(NAME cli.posters COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_posters.py)
set_tests_properties(cli.posters PROPERTIES ENVIRONMENT HADAL=$<TARGET_FILE:hadal> TIMEOUT 300)
add_test(NAME cli.format_1 COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_format_1.py)
set_tests_properties(cli.format_1 PROPERTIES ENVIRONMENT HADAL=$<TARGET_FILE:hadal> TIMEOUT 300)
add_test(NAME cli.video COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_video.py)
set_tests_properties(cli.video PROPERTIES ENVIRONMENT HADAL=$<TARGET_FILE:hadal> TIMEOUT 300)
