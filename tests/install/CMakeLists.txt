target_link_libraries(shoal_tests PRIVATE shoal_api)

function(script_test name script)
  add_test(NAME "${name}" COMMAND ${SHOAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties("${name}" PROPERTIES ENVIRONMENT
    "SHOAL=$<TARGET_FILE:shoal>;CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endfunction()

script_test("the help's examples run, and bash completes what it lists" help_test.py)
# A program without the sanitizers cannot load a library that has them.
if(NOT SHOAL_SANITIZE)
  script_test("an installation works once moved, also through find_package" install_test.py)
endif()
