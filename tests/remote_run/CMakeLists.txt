add_executable(remote_run EXCLUDE_FROM_ALL remote_run.c ../replay/spectator.c)
target_include_directories(remote_run PRIVATE ..)
target_link_libraries(remote_run PRIVATE amble_apps)
