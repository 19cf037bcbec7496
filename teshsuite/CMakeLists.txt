# unit/test_NAME.c is the test unit/NAME, and runs/NAME.sh the test runs/NAME.

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
add_executable(unit-tests ${unit_sources} fuzz/targets.c)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(unit-tests PRIVATE simulator ${CMOCKA} m)
foreach(source ${unit_sources})
    if(source MATCHES "/test_([a-z_]+)\\.c$")
        add_test(NAME unit/${CMAKE_MATCH_1} COMMAND unit-tests ${CMAKE_MATCH_1})
    endif()
endforeach()

add_executable(fuzz EXCLUDE_FROM_ALL fuzz/main.c fuzz/targets.c)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fuzz PRIVATE simulator -fsanitize=fuzzer)

file(GLOB scripts CONFIGURE_DEPENDS runs/*.sh)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME runs/${name} COMMAND bash ${script} ${PROJECT_BINARY_DIR})
    set_tests_properties(runs/${name} PROPERTIES TIMEOUT 600)
endforeach()
# The longest start first.
set_tests_properties(runs/collectives runs/sanitized PROPERTIES COST 100)
