cmake_minimum_required(VERSION 3.20)
project(Maquette VERSION 0.1.0 LANGUAGES C)

option(MAQUETTE_WERROR "Make compiler warnings errors" OFF)
option(MAQUETTE_TESTS "Build the tests, if cmocka is installed" ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Type of build" FORCE)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    message(FATAL_ERROR "Maquette needs Linux on x86-64")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O3 -g")
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
include(CheckIPOSupported)
check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2
    -Wno-format-nonliteral -Wno-missing-field-initializers $<$<BOOL:${MAQUETTE_WERROR}>:-Werror>)

# Both are linked in and hidden. The shared Boost.Context would bring libstdc++ into every program.
find_library(BOOST_CONTEXT_ARCHIVE libboost_context.a REQUIRED)
find_library(EXPAT_ARCHIVE libexpat.a REQUIRED)
find_program(LUA NAMES lua5.4 lua REQUIRED)
find_path(LUA_HEADERS lualib.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 REQUIRED)

# The MPI header and entry points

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

# Empty libraries under the names that programs built for MPICH ask for. Its C++ bindings only
# call the C library, so they are loaded as they are.

set(preloads libmaquette.so)
foreach(name mpich mpichfort mpi mpifort)
    add_library(as-${name} MODULE tools/bindings/stand_in.c)
    set_target_properties(as-${name} PROPERTIES PREFIX libmaquette-)
    target_link_options(as-${name} PRIVATE -nostdlib LINKER:-soname,lib${name}.so.12
        LINKER:-z,noseparate-code,-z,relro)
    list(APPEND stand_ins as-${name})
    string(APPEND preloads " libmaquette-as-${name}.so")
endforeach()

# The simulator, without the MPI entry points

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
set(api_sources ${sources})
list(FILTER api_sources INCLUDE REGEX "/src/smpi/api/([a-z]+/)?[^/]*$")
list(REMOVE_ITEM sources ${api_sources})
set_source_files_properties(src/smpi/core/op.c PROPERTIES COMPILE_OPTIONS -fwrapv)

# What a Lua platform can call is written in Lua, and goes into the library as bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/platform/prelude.lua)
file(READ src/platform/prelude.lua prelude HEX)
string(REGEX REPLACE ".." "0x\\0," prelude ${prelude})
file(CONFIGURE OUTPUT ${generated}/prelude.inc CONTENT "${prelude}\n")
set_source_files_properties(src/platform/script.c PROPERTIES
    COMPILE_OPTIONS "-isystem${LUA_HEADERS};-I${generated}")

add_library(simulator STATIC ${sources})
add_dependencies(simulator bindings)
target_include_directories(simulator PUBLIC src ${public_headers})
target_compile_definitions(simulator
    PUBLIC _GNU_SOURCE MAQUETTE_VERSION="${PROJECT_VERSION}" PRIVATE MAQUETTE_PRELOADS="${preloads}")
# We define functions of the C library, which _FORTIFY_SOURCE would define too.
target_compile_options(simulator PUBLIC -U_FORTIFY_SOURCE -ftls-model=initial-exec -fno-plt)
target_link_libraries(simulator PUBLIC ${BOOST_CONTEXT_ARCHIVE} ${EXPAT_ARCHIVE})
target_link_options(simulator INTERFACE LINKER:-z,noexecstack)

# The library that programs link

add_library(maquette SHARED ${api_sources} ${entry_points})
target_link_libraries(maquette PRIVATE -Wl,--whole-archive simulator -Wl,--no-whole-archive)
target_link_options(maquette PRIVATE LINKER:-z,initfirst LINKER:-z,defs LINKER:-z,now
    LINKER:--exclude-libs,libboost_context.a:libexpat.a)

# The commands

# Flags for the compiler may follow, in one text.
function(add_compiler name compiler variable)
    add_executable(${name} tools/smpicc.c)
    target_compile_definitions(${name} PRIVATE
        COMPILER="${compiler}" COMPILER_VARIABLE="${variable}" COMPILER_FLAGS="${ARGN}")
    target_link_libraries(${name} PRIVATE simulator)
    add_dependencies(${name} maquette)
endfunction()
add_compiler(smpicc cc SMPI_CC)
add_compiler(smpicxx c++ SMPI_CXX)

file(GLOB shared_sources CONFIGURE_DEPENDS tools/shared/*.c)
add_library(shared-by-commands STATIC ${shared_sources})
target_include_directories(shared-by-commands PUBLIC tools)
target_link_libraries(shared-by-commands PUBLIC simulator)

# Its sources are the folder tools/NAME.
function(add_command name)
    file(GLOB command_sources CONFIGURE_DEPENDS tools/${name}/*.c)
    add_executable(${name} ${command_sources})
    target_link_libraries(${name} PRIVATE shared-by-commands)
    add_dependencies(commands ${name})
endfunction()

add_custom_target(commands DEPENDS smpicc smpicxx)
add_command(smpirun)
add_dependencies(smpirun maquette ${stand_ins})

set(aliases mpicc=smpicc mpicxx=smpicxx mpiexec=smpirun mpirun=smpirun)
include(tools/bindings/fortran/build.cmake)

# MPI's usual names, in a folder of their own so that they hide no real MPI
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/mpi/bin)
foreach(names ${aliases})
    string(REPLACE "=" ";" names ${names})
    list(GET names 0 alias)
    list(GET names 1 command)
    file(CREATE_LINK ../../bin/${command} ${PROJECT_BINARY_DIR}/mpi/bin/${alias} SYMBOLIC)
endforeach()

find_library(CMOCKA cmocka)
if(MAQUETTE_TESTS AND CMOCKA)
    enable_testing()
    add_subdirectory(teshsuite)
endif()
