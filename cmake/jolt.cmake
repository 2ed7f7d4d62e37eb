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

add_library(amble_jolt_world STATIC EXCLUDE_FROM_ALL apps/scenario/jolt_world.cpp)
target_include_directories(amble_jolt_world PUBLIC apps)
target_link_libraries(amble_jolt_world PUBLIC amble_jolt)

add_executable(amble_jolt_cli EXCLUDE_FROM_ALL apps/cli/main.c apps/scenario/physics_jolt.cpp)
target_compile_definitions(amble_jolt_cli PRIVATE AMBLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(amble_jolt_cli PRIVATE amble_jolt_world amble_apps)
set_target_properties(amble_jolt_cli PROPERTIES OUTPUT_NAME amble-jolt)
add_dependencies(amble_jolt_cli amble_starter)

add_executable(example_jolt EXCLUDE_FROM_ALL examples/jolt.cpp)
target_link_libraries(example_jolt PRIVATE amble_jolt)
set_target_properties(example_jolt PROPERTIES OUTPUT_NAME jolt RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

pkg_check_modules(jolt_criterion QUIET IMPORTED_TARGET criterion)
if(jolt_criterion_FOUND)
  file(GLOB jolt_tests CONFIGURE_DEPENDS tests/jolt/*.cpp)
  add_executable(amble_jolt_tests EXCLUDE_FROM_ALL ${jolt_tests})
  # Low optimisation builds sooner. Amble's structs read the fields that are left out as defaults.
  target_compile_options(amble_jolt_tests PRIVATE -O1 -Wno-missing-field-initializers)
  target_compile_definitions(amble_jolt_tests PRIVATE AMBLE_STARTER_PACK="${PROJECT_BINARY_DIR}/starter.amble")
  target_link_libraries(amble_jolt_tests PRIVATE amble_jolt_world PkgConfig::jolt_criterion)
  add_dependencies(amble_jolt_tests amble_starter)
endif()
