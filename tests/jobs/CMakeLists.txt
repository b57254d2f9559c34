find_library(MPC_LIBRARY mpc REQUIRED)

# All that runs on each back end.
hadal_test(engine_tests FOLDERS . ../backend ../iterate ../paint ../plan ../support
  LIBRARIES hadal_io hadal_video hadal_cuda ${MPC_LIBRARY})
