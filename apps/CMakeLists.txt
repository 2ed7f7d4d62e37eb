pkg_check_modules(window REQUIRED IMPORTED_TARGET GLOBAL sdl2 epoxy)

# Everything but main is a library, so that the tests can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(amble_apps STATIC ${sources})
target_include_directories(amble_apps PUBLIC .)
target_link_libraries(amble_apps PUBLIC amble_example_modules amble_bench amble_ode PkgConfig::window)

add_executable(amble_cli cli/main.c)
target_compile_definitions(amble_cli PRIVATE AMBLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(amble_cli PRIVATE amble_apps)
set_target_properties(amble_cli PROPERTIES OUTPUT_NAME amble RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Commands look for the starter pack beside the program.
if(NOT CMAKE_CROSSCOMPILING)
  set(starter_pack ${PROJECT_BINARY_DIR}/starter.amble)
  add_custom_command(OUTPUT ${starter_pack} COMMAND amble_cli bake --quiet -o ${starter_pack} DEPENDS amble_cli
    COMMENT "Baking the starter pack" VERBATIM)
  add_custom_target(amble_starter ALL DEPENDS ${starter_pack}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${starter_pack} $<TARGET_FILE_DIR:amble_cli> VERBATIM)

  # The mannequin with spring bones, for the playground's second character and for the platform check.
  set(dressed ${PROJECT_BINARY_DIR}/dressed)
  add_custom_command(OUTPUT ${dressed}.amble BYPRODUCTS ${dressed}.glb
    COMMAND amble_cli starter --dressed -o ${dressed}.glb
    COMMAND amble_cli bake --quiet --character ${dressed}.glb -o ${dressed}.amble DEPENDS amble_cli
    COMMENT "Baking the dressed mannequin" VERBATIM)
  add_custom_target(amble_dressed ALL DEPENDS ${dressed}.amble
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${dressed}.amble $<TARGET_FILE_DIR:amble_cli> VERBATIM)
endif()
