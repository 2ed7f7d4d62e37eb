# Modules such as a game would write. They see only the public headers, and whatever links them brings Amble.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_example_modules STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(amble_example_modules PUBLIC . ${PROJECT_SOURCE_DIR}/include)
if(CMAKE_C_COMPILER_ID STREQUAL GNU) # Its vectoriser may fuse a multiply and an add: see src/base/floats.h.
  target_compile_options(amble_example_modules PRIVATE -fno-tree-vectorize)
endif()
