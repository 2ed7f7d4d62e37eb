# The baker's core: scenes in memory go in, and a pack's bytes come out. It needs only the runtime.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amble_bake STATIC ${sources})
target_include_directories(amble_bake PUBLIC ..)
target_link_libraries(amble_bake PUBLIC amble_internal)

# A static library's references are not resolved until a program uses them. This program takes every object of
# the core, so it fails to link if any of them calls into formats/ or a third-party library.
file(CONFIGURE OUTPUT link_check.c CONTENT "int main(void) { return 0; }\n")
add_executable(amble_bake_link_check ${CMAKE_CURRENT_BINARY_DIR}/link_check.c $<TARGET_OBJECTS:amble_bake>)
target_link_libraries(amble_bake_link_check PRIVATE amble)
