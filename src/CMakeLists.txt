file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amble STATIC ${sources})
# A host may gather all archives in one folder, where libamble.a is the one that it links.
set_target_properties(amble PROPERTIES OUTPUT_NAME amble_internal POSITION_INDEPENDENT_CODE ON)
target_include_directories(amble PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
if(NOT MSVC)
  # Packing three-float vectors into registers costs more in shuffles than it saves. Kernels do their own.
  target_compile_options(amble PRIVATE -fno-tree-slp-vectorize)
endif()
if(UNIX)
  target_link_libraries(amble PUBLIC m)
endif()

# The runtime with its private headers, for the baker, the tests and the benchmarks.
add_library(amble_internal INTERFACE)
target_include_directories(amble_internal INTERFACE .)
target_link_libraries(amble_internal INTERFACE amble)
