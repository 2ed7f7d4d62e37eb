if(AMBLE_TOOLS)
  add_executable(write_trial EXCLUDE_FROM_ALL write_trial.c)
  target_link_libraries(write_trial PRIVATE amble_apps)
endif()

set(game_sources game.c game_axes.c game_direction.c)

# The plain build's game, whose hash every other must match.
add_executable(game EXCLUDE_FROM_ALL ${game_sources})
target_link_libraries(game PRIVATE amble::amble)

# Linked with fast maths, a program starts with denormals flushed to zero.
add_executable(game_flushing EXCLUDE_FROM_ALL ${game_sources})
target_link_libraries(game_flushing PRIVATE amble::amble)
target_link_options(game_flushing PRIVATE -ffast-math)

# One program for each vector width. Its own simd.c is linked in place of the library's.
add_library(platform_checks OBJECT EXCLUDE_FROM_ALL check_platform.c check_scenes.c check_crowd.c)
target_link_libraries(platform_checks PUBLIC amble_example_modules amble_internal)
foreach(bits 0 128 256)
  add_executable(check_platform_${bits} EXCLUDE_FROM_ALL ../../src/math/simd.c)
  target_compile_definitions(check_platform_${bits} PRIVATE AMBLE_SIMD_LIMIT=${bits})
  target_link_libraries(check_platform_${bits} PRIVATE platform_checks)
  if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    target_link_libraries(check_platform_${bits} PRIVATE pthread)
  endif()
endforeach()
