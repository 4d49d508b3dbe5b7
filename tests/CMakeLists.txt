find_package(Catch2 REQUIRED)
find_package(glm REQUIRED)
include(Catch)

# The readers of users' files behind one signature, for the property tests and the fuzzer alike.
add_library(shoal_readers STATIC fuzz/readers.cpp)
target_link_libraries(shoal_readers PUBLIC shoal_study)

if(SHOAL_FUZZ)
  add_executable(shoal_fuzz fuzz/fuzz.cpp)
  target_link_libraries(shoal_fuzz PRIVATE shoal_readers)
  target_link_options(shoal_fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp *_test.cpp)
add_executable(shoal_tests ${sources})
# Catch2's main needs its header afresh, and the public API has names that the inner one has too.
file(GLOB apart support/main.cpp api/*.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(shoal_tests shoal)
target_compile_definitions(shoal_tests PRIVATE SHOAL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               SHOAL_CATCH_VERSION=${Catch2_VERSION_MAJOR})
target_link_libraries(shoal_tests PRIVATE shoal_readers Catch2::Catch2 glm::glm nlohmann_json::nlohmann_json)
if(SHOAL_SANITIZE)
  target_compile_definitions(shoal_tests PRIVATE SHOAL_SANITIZE)
endif()
# The tests spend their time in the libraries, and compile twice as fast this way.
target_compile_options(shoal_tests PRIVATE -O0)
catch_discover_tests(shoal_tests PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")

add_test(NAME "shards under Slurm, srun and mpirun merge to the bytes of one process"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cluster/slurm.sh $<TARGET_FILE:shoal>)
set_tests_properties("shards under Slurm, srun and mpirun merge to the bytes of one process" PROPERTIES
  SKIP_RETURN_CODE 77 ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)

# The system's Python is the one that has its Selenium.
find_program(SHOAL_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(page bench replay report)
  add_test(NAME "the ${page} page works in Chromium"
    COMMAND ${SHOAL_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pages/${page}_test.py)
  set_tests_properties("the ${page} page works in Chromium" PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: "
    ENVIRONMENT "SHOAL=$<TARGET_FILE:shoal>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endforeach()
