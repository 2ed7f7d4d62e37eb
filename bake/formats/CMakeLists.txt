pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL stb libwebp)
find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(amble_formats STATIC ${sources})
target_compile_definitions(amble_formats PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(amble_formats PUBLIC amble_bake PkgConfig::jansson PkgConfig::assimp PkgConfig::draco
  PkgConfig::zlib PkgConfig::images meshoptimizer::meshoptimizer)
