# What is installed besides the commands and the libraries. The build folder is laid out as an
# installed tree, and no file of either names the tree's place, so it can be moved.

# In /usr/local, our mpi.h would hide a real MPI's, and our commands SimGrid's.
set(usual_prefix /opt/maquette)
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
    set(CMAKE_INSTALL_PREFIX ${usual_prefix} CACHE PATH "Where to install" FORCE)
endif()
# Whatever the builder's umask
set(readable_folder
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${readable_folder})

configure_file(tools/package/maquette.pc.in lib/pkgconfig/maquette.pc @ONLY)
foreach(script activate.sh completion.bash)
    configure_file(tools/package/${script} share/maquette/${script} COPYONLY)
endforeach()

foreach(folder include lib/pkgconfig mpi share)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder}/ DESTINATION ${folder})
endforeach()
install(DIRECTORY examples platforms DESTINATION share/maquette)
install(DIRECTORY docs DESTINATION share/doc/maquette)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/maquette)
