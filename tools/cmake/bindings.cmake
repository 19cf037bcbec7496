# The public headers and the MPI entry points, which come from the table of functions.

find_program(LUA NAMES lua5.4 lua REQUIRED)
set(public_headers ${PROJECT_BINARY_DIR}/include)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB_RECURSE headers RELATIVE ${PROJECT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
foreach(header ${headers})
    configure_file(include/${header} ${public_headers}/${header} COPYONLY)
endforeach()
file(GLOB_RECURSE binding_tables CONFIGURE_DEPENDS tools/bindings/*.lua)
foreach(table ${binding_tables})
    if(table MATCHES "/chapters/([a-z_]+)\\.lua$")
        list(APPEND chapters ${CMAKE_MATCH_1})
        list(APPEND entry_points ${generated}/${CMAKE_MATCH_1}.c)
    endif()
endforeach()
add_custom_command(OUTPUT ${public_headers}/mpi_functions.h ${entry_points}
    COMMAND ${LUA} ${PROJECT_SOURCE_DIR}/tools/bindings/generate.lua
        ${public_headers}/mpi_functions.h ${generated} ${chapters}
    DEPENDS ${binding_tables} VERBATIM)
add_custom_target(bindings DEPENDS ${public_headers}/mpi_functions.h)
set_source_files_properties(${entry_points} PROPERTIES
    COMPILE_OPTIONS "-Wno-unused-parameter;-Wno-unused-but-set-variable")
