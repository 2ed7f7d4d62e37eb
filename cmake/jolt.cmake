# What `./dev jolt` builds: the adapter, the program with Jolt in it, the example and the tests. They exist only once
# Jolt has been installed in the build folder, and nothing else depends on them.
set(Jolt_ROOT ${PROJECT_BINARY_DIR}/jolt-physics)
if(NOT EXISTS ${Jolt_ROOT}/lib)
  return()
endif()
include(adapters/jolt/find_jolt.cmake)
if(NOT Jolt_FOUND)
  return()
endif()
add_subdirectory(adapters/jolt EXCLUDE_FROM_ALL)

add_executable(amble_jolt_cli EXCLUDE_FROM_ALL
  apps/cli/main.c apps/scenario/jolt_world.cpp apps/scenario/physics_jolt.cpp)
target_compile_definitions(amble_jolt_cli PRIVATE AMBLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(amble_jolt_cli PRIVATE amble_jolt amble_apps)
set_target_properties(amble_jolt_cli PROPERTIES OUTPUT_NAME amble-jolt)
add_dependencies(amble_jolt_cli amble_starter)
