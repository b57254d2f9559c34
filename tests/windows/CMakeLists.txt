if(WIN32)
  add_executable(relay relay.cpp)
  target_link_libraries(relay PRIVATE hadal_platform)
endif()
