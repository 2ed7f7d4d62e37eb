# What `cmake --install` and CPack give. Nothing installed names its own prefix, so the whole can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
set(data_folder ${CMAKE_INSTALL_DATADIR}/amble)

install(TARGETS ${amble_libraries} EXPORT amble)
install(DIRECTORY include/amble TYPE INCLUDE)
install(DIRECTORY adapters examples DESTINATION ${data_folder} PATTERN CMakeLists.txt EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(AMBLE_TOOLS)
  install(TARGETS amble_cli)
  install(FILES ${PROJECT_BINARY_DIR}/starter.amble DESTINATION ${data_folder} OPTIONAL)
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
configure_file(cmake/amble.pc.in amble.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/amble.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_VENDOR "The Amble contributors")
set(CPACK_PACKAGE_CONTACT "The Amble contributors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
