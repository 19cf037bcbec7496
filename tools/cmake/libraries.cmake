# The libraries of lib/.

# Both are linked in and hidden. The shared Boost.Context would bring libstdc++ into every program.
find_library(BOOST_CONTEXT_ARCHIVE libboost_context.a REQUIRED)
find_library(EXPAT_ARCHIVE libexpat.a REQUIRED)
find_path(LUA_HEADERS lualib.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 REQUIRED)

# Empty libraries under the names that programs built for MPICH ask for. Its C++ bindings only
# call the C library, so they are loaded as they are.

set(preloads libmaquette.so)
foreach(name mpich mpichfort mpi mpifort)
    add_library(as-${name} MODULE tools/bindings/stand_in.c)
    set_target_properties(as-${name} PROPERTIES PREFIX libmaquette-)
    target_link_options(as-${name} PRIVATE -nostdlib LINKER:-soname,lib${name}.so.12
        LINKER:-z,noseparate-code,-z,relro)
    list(APPEND stand_ins as-${name})
    install(TARGETS as-${name} DESTINATION lib)
    string(APPEND preloads " libmaquette-as-${name}.so")
endforeach()

# The simulator, without the MPI entry points

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
set(api_sources ${sources})
list(FILTER api_sources INCLUDE REGEX "/src/smpi/api/([a-z]+/)?[^/]*$")
list(REMOVE_ITEM sources ${api_sources})
set_source_files_properties(src/smpi/core/op.c PROPERTIES COMPILE_OPTIONS -fwrapv)

# Texts that go into the library: FILE.inc lists the bytes of each, and a zero.
file(GLOB embedded CONFIGURE_DEPENDS selectors/*.rules src/platform/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded})
foreach(path ${embedded})
    get_filename_component(name ${path} NAME)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
    file(CONFIGURE OUTPUT ${generated}/${name}.inc CONTENT "${bytes}0\n")
endforeach()
set_source_files_properties(src/platform/script.c src/smpi/colls/selectors.c PROPERTIES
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
install(TARGETS maquette DESTINATION lib)

# The program that smpirun starts for -replay

add_executable(maquette-replay tools/replay.c)
target_include_directories(maquette-replay PRIVATE src)
target_link_libraries(maquette-replay PRIVATE maquette)
set_target_properties(maquette-replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    SKIP_BUILD_RPATH ON) # smpirun preloads the library
install(TARGETS maquette-replay DESTINATION lib)
