shoal_library(core
  PUBLIC fmt::fmt ${CMAKE_DL_LIBS}
  PRIVATE OpenMP::OpenMP_CXX PkgConfig::yaml_cpp PkgConfig::xxhash nlohmann_json::nlohmann_json)
target_include_directories(shoal_core PUBLIC ${PROJECT_SOURCE_DIR})
# Host arithmetic decides selection, so it obeys the kernels' rule: no fused operation unless it is written.
target_compile_options(shoal_core PUBLIC -ffp-contract=off -fno-math-errno)

# Kernel sources (.h), shipped models and the starter model travel inside the program.
set(patterns core/*.h sim/*.h sim/*.yaml backends/*.h cli/starter/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE names RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${names}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(shoal_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
