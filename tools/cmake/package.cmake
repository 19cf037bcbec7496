# The Debian package that `cpack` makes.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME maquette)
set(CPACK_PACKAGE_CONTACT "The Maquette project")
set(CPACK_PACKAGING_INSTALL_PREFIX ${usual_prefix})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of MPI applications")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Maquette runs a real MPI program on a machine that is only described, and
tells how long it would take there.

Its commands have the names of SimGrid's, so they are not on the path until:
source ${usual_prefix}/share/maquette/activate.sh")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_VERBATIM_VARIABLES ON)

configure_file(tools/package/postinst.in postinst @ONLY)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/postinst)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc | c-compiler, libc6-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
if(GFORTRAN)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", gfortran")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, graphviz, man-db, pkgconf")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/loaded_libraries.cmake)
include(CPack)
