pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "^(fuzz|platforms|remote_run|release/maker)/") # These are programs of their own.
add_executable(amble_tests ${sources})
target_include_directories(amble_tests PRIVATE .)
target_link_libraries(amble_tests PRIVATE amble_apps PkgConfig::criterion)
set_target_properties(amble_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(amble_tests PRIVATE
  AMBLE_PROGRAM="$<TARGET_FILE:amble_cli>" AMBLE_STARTER_PACK="${PROJECT_BINARY_DIR}/starter.amble"
  AMBLE_SOURCE="${PROJECT_SOURCE_DIR}" AMBLE_EXAMPLES="${PROJECT_BINARY_DIR}/examples")
add_dependencies(amble_tests amble_starter amble_examples)
add_subdirectory(release/maker)
