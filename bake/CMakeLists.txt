pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET GLOBAL draco)
pkg_check_modules(images REQUIRED IMPORTED_TARGET GLOBAL stb libwebp)
find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(amble_bake STATIC ${sources})
target_include_directories(amble_bake PUBLIC .)
target_compile_definitions(amble_bake PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(amble_bake PUBLIC amble_internal PkgConfig::jansson PkgConfig::assimp PkgConfig::draco
  PkgConfig::zlib PkgConfig::images meshoptimizer::meshoptimizer)
