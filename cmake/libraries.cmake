# The libraries that hosts link: amble::amble, which is static, and amble::shared.

# A static library's own symbols, such as mover_step, could clash with a host's. Where the tools allow it, the
# objects are joined into one in which only the public symbols are left global.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND NOT AMBLE_SANITIZE)
  target_compile_options(amble PRIVATE -fno-lto)
  set(sealed ${PROJECT_BINARY_DIR}/amble_sealed.o)
  add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_LINKER} -r -o ${sealed} --whole-archive $<TARGET_FILE:amble>
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${sealed}
    DEPENDS amble VERBATIM)
  add_library(amble_static STATIC ${sealed})
else()
  add_library(amble_static STATIC $<TARGET_OBJECTS:amble>)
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

include(GNUInstallDirs)
foreach(library ${amble_libraries})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME amble LINKER_LANGUAGE C)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(UNIX)
    target_link_libraries(${library} PUBLIC m)
  endif()
endforeach()
if(MSVC) # The DLL's import library is amble.lib.
  set_target_properties(amble_static PROPERTIES OUTPUT_NAME amble_static)
endif()
