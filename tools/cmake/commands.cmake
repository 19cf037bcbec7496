# The commands of bin/. Each is installed, with a manual page and completion made from its --help.

set(completions ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
set(manuals ${PROJECT_BINARY_DIR}/share/man/man1)
file(MAKE_DIRECTORY ${completions} ${manuals} ${PROJECT_BINARY_DIR}/mpi/bin)
add_custom_target(commands)

function(ship_command name)
    set(writer ${PROJECT_SOURCE_DIR}/tools/package/manual_page.lua)
    add_dependencies(commands ${name})
    install(TARGETS ${name} DESTINATION bin)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${writer})
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${LUA} ${writer} $<TARGET_FILE:${name}> ${manuals}/${name}.1 ${PROJECT_VERSION})
    file(CREATE_LINK ../../maquette/completion.bash ${completions}/${name} SYMBOLIC)
endfunction()

# MPI's usual names are in a folder of their own, so that they hide no real MPI.
function(add_aliases name)
    foreach(alias ${ARGN})
        file(CREATE_LINK ../../bin/${name} ${PROJECT_BINARY_DIR}/mpi/bin/${alias} SYMBOLIC)
    endforeach()
endfunction()

# Flags for the compiler may follow, in one text.
function(add_compiler name compiler variable)
    add_executable(${name} tools/smpicc.c)
    target_compile_definitions(${name} PRIVATE
        COMPILER="${compiler}" COMPILER_VARIABLE="${variable}" COMPILER_FLAGS="${ARGN}")
    target_link_libraries(${name} PRIVATE simulator)
    add_dependencies(${name} maquette)
    ship_command(${name})
endfunction()

file(GLOB shared_sources CONFIGURE_DEPENDS tools/shared/*.c)
add_library(shared-by-commands STATIC ${shared_sources})
target_include_directories(shared-by-commands PUBLIC tools)
target_link_libraries(shared-by-commands PUBLIC simulator)

# Its sources are the folder tools/NAME.
function(add_command name)
    file(GLOB command_sources CONFIGURE_DEPENDS tools/${name}/*.c)
    add_executable(${name} ${command_sources})
    target_link_libraries(${name} PRIVATE shared-by-commands)
    ship_command(${name})
endfunction()

add_compiler(smpicc cc SMPI_CC)
add_aliases(smpicc mpicc)
add_compiler(smpicxx c++ SMPI_CXX)
add_aliases(smpicxx mpicxx)
add_aliases(smpirun mpiexec mpirun)
add_command(smpirun)
add_dependencies(smpirun maquette maquette-replay ${stand_ins})

# The program that measures a machine is carried there as one file.
add_command(smpicalibrate)
set(measuring_sources tools/calibration/measure.c src/process/speed_trial.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${measuring_sources})
file(READ tools/calibration/measure.c measuring_program)
file(READ src/process/speed_trial.h speed_trial)
string(REPLACE "#include \"process/speed_trial.h\"\n" "${speed_trial}" measuring_program
    "${measuring_program}")
file(CONFIGURE OUTPUT share/maquette/measure.c CONTENT "@measuring_program@" @ONLY)
add_command(smpicoll)
target_link_libraries(smpicoll PRIVATE m)
add_command(smpisweep)
add_dependencies(smpisweep smpirun)
find_library(CSV_LIBRARY csv REQUIRED)
target_link_libraries(smpisweep PRIVATE ${CSV_LIBRARY})
