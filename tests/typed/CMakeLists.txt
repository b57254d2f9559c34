find_library(MPC_LIBRARY mpc REQUIRED)

hadal_test(typed_tests FOLDERS . ../support LIBRARIES hadal_io hadal_cuda ${MPC_LIBRARY})
