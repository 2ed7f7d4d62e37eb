add_executable(measure_gait measure_gait.c)
target_link_libraries(measure_gait PRIVATE amble_formats)

add_executable(remote_run EXCLUDE_FROM_ALL remote_run.c ../tests/network/relay.c)
target_include_directories(remote_run PRIVATE ../tests)
target_link_libraries(remote_run PRIVATE amble_apps)
