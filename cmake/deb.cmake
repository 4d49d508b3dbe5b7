# The Debian package, which scripts/package makes.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Shoal authors")
set(CPACK_PACKAGE_DESCRIPTION "A model is written once and a study is one YAML file. Every setting and seed
runs as one batch on CUDA, OpenCL or OpenMP, with the same bits on each.
This package has the program, the C++ library, examples and the manual.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)  # compiles the CPU's kernels at run time
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-libopencl1, opencl-icd, bash-completion")
include(CPack)

# Debian looks for the terms in one file.
file(READ LICENSE licence)
file(READ NOTICE.md notices)
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${licence}\n${notices}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS LICENSE NOTICE.md)
install(FILES ${PROJECT_BINARY_DIR}/copyright TYPE DOC COMPONENT program)
