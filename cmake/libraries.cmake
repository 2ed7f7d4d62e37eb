# The libraries that hosts link: amble::amble, which is static, and amble::shared.

add_library(amble_static STATIC $<TARGET_OBJECTS:amble>)
# A static library's private symbols could clash with a host's, so they get a prefix where the tools allow it.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_NM AND CMAKE_OBJCOPY)
  add_custom_command(TARGET amble_static POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DLIBRARY=$<TARGET_FILE:amble_static>
      -P ${CMAKE_CURRENT_LIST_DIR}/prefix_symbols.cmake VERBATIM)
endif()
add_library(amble::amble ALIAS amble_static)
set_target_properties(amble_static PROPERTIES EXPORT_NAME amble)
set(amble_libraries amble_static)

if(AMBLE_SHARED)
  if(WIN32) # Exports are marked as each file is compiled.
    get_target_property(sources amble SOURCES)
    add_library(amble_shared SHARED ${sources})
    target_include_directories(amble_shared PRIVATE src)
    target_compile_definitions(amble_shared PRIVATE AMBLE_BUILDING_DLL)
  else()
    add_library(amble_shared SHARED $<TARGET_OBJECTS:amble>)
  endif()
  add_library(amble::shared ALIAS amble_shared)
  set_target_properties(amble_shared PROPERTIES
    EXPORT_NAME shared VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  list(APPEND amble_libraries amble_shared)
endif()

# As system headers, the public ones are spared a host's warnings, just as they are once installed.
set(system SYSTEM)
if(PROJECT_IS_TOP_LEVEL)
  set(system "")
endif()
foreach(library ${amble_libraries})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME amble LINKER_LANGUAGE C)
  target_include_directories(${library} ${system} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(UNIX)
    target_link_libraries(${library} PUBLIC m)
  endif()
endforeach()
if(MSVC) # The DLL's import library is amble.lib.
  set_target_properties(amble_static PROPERTIES OUTPUT_NAME amble_static)
endif()
