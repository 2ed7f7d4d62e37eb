# What `cmake --install` and CPack give. Nothing installed names its own prefix, so the whole can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
set(data_folder ${CMAKE_INSTALL_DATADIR}/amble)
if(NOT PROJECT_IS_TOP_LEVEL) # The host's folder has the host's README.
  set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/amble)
endif()

install(TARGETS ${amble_libraries} EXPORT amble INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/amble TYPE INCLUDE)
install(DIRECTORY adapters examples DESTINATION ${data_folder} PATTERN CMakeLists.txt EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(AMBLE_TOOLS)
  install(TARGETS amble_cli)
  install(FILES ${PROJECT_BINARY_DIR}/starter.amble ${PROJECT_BINARY_DIR}/dressed.amble
    DESTINATION ${data_folder} OPTIONAL)
  file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/amble)
  set_property(SOURCE apps/cli/open_pack.c TARGET_DIRECTORY amble_apps
    PROPERTY COMPILE_DEFINITIONS AMBLE_DATA_FOLDER="${data_from_program}")
endif()

install(EXPORT amble NAMESPACE amble:: FILE amble-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/amble-config.cmake.in amble-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS data_folder)
write_basic_package_version_file(amble-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/amble-config.cmake ${PROJECT_BINARY_DIR}/amble-config-version.cmake
  DESTINATION ${package_folder})

foreach(kind LIBDIR INCLUDEDIR DATADIR)
  file(RELATIVE_PATH pc_${kind} ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_${kind}})
endforeach()
# The library's name, with its postfix, is known only for each configuration. The shared one is used if it is built.
list(GET amble_libraries -1 pc_library)
set(pc_starter_pack "")
if(AMBLE_TOOLS)
  set(pc_starter_pack "\${pcfiledir}/${pc_DATADIR}/amble/starter.amble")
endif()
configure_file(cmake/amble.pc.in amble.pc.in @ONLY)
set(pc_file ${PROJECT_BINARY_DIR}/pkgconfig/$<CONFIG>/amble.pc)
file(GENERATE OUTPUT ${pc_file} INPUT ${PROJECT_BINARY_DIR}/amble.pc.in)
install(FILES ${pc_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT PROJECT_IS_TOP_LEVEL) # A build has one package, and it is the host's.
  return()
endif()
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The Amble contributors")
set(CPACK_PACKAGE_CONTACT "The Amble contributors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
