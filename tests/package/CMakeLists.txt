# A project outside Amble, which check.sh copies away and builds against a release.
cmake_minimum_required(VERSION 3.21)
project(outside C CXX)

if(AMBLE_URL)
  include(FetchContent)
  FetchContent_Declare(amble GIT_REPOSITORY ${AMBLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(amble)
else()
  find_package(amble 1.0 REQUIRED)
  add_executable(walk_shared walk.c)
  target_link_libraries(walk_shared PRIVATE amble::shared)
  file(COPY ${amble_STARTER_PACK} DESTINATION .)
endif()

add_executable(walk walk.c own_symbols.c headers.cpp)
target_link_libraries(walk PRIVATE amble::amble)
