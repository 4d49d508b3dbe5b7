# What `cmake --install`, the .deb and the wheel hold. No path is compiled in, so an installation can be moved.

if(SKBUILD)
  set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
  set(CMAKE_INSTALL_DATAROOTDIR ${SKBUILD_DATA_DIR}/share)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS shoal COMPONENT program)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ TYPE DATA COMPONENT program)
# The program has its own copy of the models. These are to read, and to start from.
install(DIRECTORY cluster examples experiments sim/models DESTINATION ${CMAKE_INSTALL_DATADIR}/shoal COMPONENT program
        USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs LICENSES TYPE DOC COMPONENT program)
install(FILES README.md CHANGELOG.md CITATION.cff CONTRIBUTING.md LICENSE NOTICE.md TYPE DOC COMPONENT program)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shoal)
install(TARGETS shoal_shared EXPORT shoal COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)
install(EXPORT shoal NAMESPACE shoal:: FILE shoalConfig.cmake DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(shoalConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/shoalConfigVersion.cmake DESTINATION ${package_folder} COMPONENT library)
