hadal_test(cli_tests FOLDERS . LIBRARIES hadal_cli)

# The system's Python is the one that has NumPy and Pillow.
if(WIN32)
  return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE ".*/test_(.+)\\.py$" "cli.\\1" name ${script})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT HADAL=$<TARGET_FILE:hadal> TIMEOUT 300)
endforeach()
