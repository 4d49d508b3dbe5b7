shoal_library(core
  PUBLIC fmt::fmt ${CMAKE_DL_LIBS}
  PRIVATE OpenMP::OpenMP_CXX PkgConfig::yaml_cpp PkgConfig::xxhash nlohmann_json::nlohmann_json)
target_include_directories(shoal_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
# Host arithmetic decides selection, so it obeys the kernels' rule: no fused operation unless it is written.
target_compile_options(shoal_core PUBLIC -ffp-contract=off -fno-math-errno)

# Kernel sources (.h), shipped models, the starter model, the pages' sources and Vega travel inside the program.
set(patterns core/*.h sim/*.h sim/*.yaml backends/*.h cli/starter/* study/*.html study/*.css study/*.js)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE paths CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE names RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
foreach(module canvas dataflow encode event-selector expression format functions loader parser runtime scale scenegraph
               selection statistics time transforms util view view-transforms)
  list(APPEND paths ${SHOAL_VEGA}/vega-${module}.min.js)
  list(APPEND names vega/${module})
endforeach()
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${names}" "-DPATHS=${paths}" -DOUTPUT=embedded.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  VERBATIM)
target_sources(shoal_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
