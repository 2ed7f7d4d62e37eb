# The module exports the functions that src/exports.ts declares, and the link fails if one is missing.
set(declarations ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations})
file(READ ${declarations} text)
string(REGEX MATCHALL " [a-z][a-z_]*\\(" exports "${text}")
list(TRANSFORM exports REPLACE " ([a-z_]+)." "LINKER:--export=\\1")

add_executable(amble_wasm EXCLUDE_FROM_ALL layout.c)
target_link_libraries(amble_wasm PRIVATE amble)
# Addresses stay under 2 GiB, so JavaScript never reads one as negative.
target_link_options(amble_wasm PRIVATE -mexec-model=reactor LINKER:--strip-debug,--max-memory=2147483648 ${exports})
set_target_properties(amble_wasm PROPERTIES OUTPUT_NAME amble SUFFIX .wasm)
