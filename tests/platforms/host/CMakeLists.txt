# A game's project, with the settings that games have and that could break Amble's build or change its bits.
# scripts/platforms.sh builds it with several compilers, and gives it HOST_OPTIONS for each.
cmake_minimum_required(VERSION 3.21)
project(host C)

foreach(kind ARCHIVE LIBRARY RUNTIME)
  set(CMAKE_${kind}_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/all in one")
endforeach()
set(CMAKE_RELEASE_POSTFIX _release)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
set(CMAKE_C_STANDARD 99)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
include_directories(.)
add_compile_options(-Werror -Wfloat-equal -Wdouble-promotion -Wpadded -march=native -funsigned-char -fshort-enums
  -ffp-contract=off -ffp-contract=fast ${HOST_OPTIONS})

add_library(engine_flags INTERFACE)
target_compile_options(engine_flags INTERFACE -ffinite-math-only -funsafe-math-optimizations)
link_libraries(engine_flags)

foreach(name walk crowd game_flushing measure_gait write_trial)
  add_custom_target(${name})
endforeach()

set(CMAKE_C_CLANG_TIDY false) # A linter that accepts nothing.
add_subdirectory(../../.. amble)
unset(CMAKE_C_CLANG_TIDY)

# Amble leaves the host's own build as it was.
get_directory_property(amble_exports DIRECTORY ../../.. DEFINITION CMAKE_EXPORT_COMPILE_COMMANDS)
if(amble_exports OR EXISTS ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
  message(FATAL_ERROR "Amble has taken over the host's compile_commands.json or its package")
endif()

set(game_sources ../game.c ../game_axes.c ../game_direction.c)
add_executable(game ${game_sources} own_names.c)
target_link_libraries(game PRIVATE amble::amble)
target_link_options(game PRIVATE ${HOST_OPTIONS})
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
set_source_files_properties(${game_sources} PROPERTIES COMPILE_OPTIONS -w)
