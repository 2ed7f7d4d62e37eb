pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(amble_bake STATIC ${sources})
target_include_directories(amble_bake PUBLIC .)
target_compile_definitions(amble_bake PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(amble_bake PUBLIC amble_internal PkgConfig::jansson PkgConfig::assimp)
