find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(amble_bench STATIC ${sources})
target_include_directories(amble_bench PUBLIC .)
target_link_libraries(amble_bench PUBLIC amble_formats Threads::Threads)

# The search is measured against nanoflann too, if that is installed.
find_path(NANOFLANN_FOLDER nanoflann.hpp)
if(NANOFLANN_FOLDER)
  target_sources(amble_bench PRIVATE kd_tree.cpp)
  target_include_directories(amble_bench SYSTEM PRIVATE ${NANOFLANN_FOLDER})
  target_compile_definitions(amble_bench PRIVATE BENCH_HAS_NANOFLANN)
endif()
