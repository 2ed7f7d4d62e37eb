# One program for each file. Each takes a pack, and fails if it does not see what it sets out to show.
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_custom_target(amble_examples)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE amble_example_modules amble::amble Threads::Threads)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(amble_examples example_${name})
endforeach()

add_subdirectory(online)

option(AMBLE_NAVIGATION "Build the example that needs Recast and Detour" OFF)
if(AMBLE_NAVIGATION)
  add_subdirectory(navigation EXCLUDE_FROM_ALL)
endif()
