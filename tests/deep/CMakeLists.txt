find_library(MPC_LIBRARY mpc REQUIRED)
hadal_test(deep_tests FOLDERS . LIBRARIES hadal_render ${MPC_LIBRARY})
