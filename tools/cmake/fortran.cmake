# The Fortran bindings. The entry points are in C, so programs that were built elsewhere run without
# gfortran; the modules and the compilers' commands need it.

set(fortran_tools ${PROJECT_SOURCE_DIR}/tools/bindings/fortran)
file(GLOB fortran_generator CONFIGURE_DEPENDS ${fortran_tools}/*.lua)
add_custom_command(
    OUTPUT ${generated}/fortran_entry_points.c ${generated}/modules.f90 ${public_headers}/mpif.h
    COMMAND ${LUA} ${fortran_tools}/generate.lua ${public_headers} ${generated}
    DEPENDS ${fortran_generator} ${public_headers}/mpi.h ${public_headers}/mpi_functions.h VERBATIM)
target_sources(maquette PRIVATE ${generated}/fortran_entry_points.c)

find_program(GFORTRAN gfortran)
if(NOT GFORTRAN)
    message(STATUS "gfortran was not found: no smpif90, no smpiff and no Fortran modules")
    return()
endif()

add_custom_command(
    OUTPUT ${generated}/modules.o
    COMMAND ${GFORTRAN} -O2 -fPIC -ffree-line-length-none -J${public_headers}
        -c ${generated}/modules.f90 -o ${generated}/modules.o
    DEPENDS ${generated}/modules.f90 VERBATIM)
target_sources(maquette PRIVATE ${generated}/modules.o)

# A module is for one compiler. The flags are those of Debian's mpif90: with mpif.h, a routine is
# called with buffers of several types, and old programs write X'FF' for Z'FF'.
set(fortran_flags "-fallow-argument-mismatch -fallow-invalid-boz")
add_compiler(smpif90 ${GFORTRAN} SMPI_F90 ${fortran_flags})
add_compiler(smpiff ${GFORTRAN} SMPI_F77 ${fortran_flags})
add_aliases(smpif90 mpifort mpif90)
add_aliases(smpiff mpif77)
