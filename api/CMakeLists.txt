# The public API. Its objects make the shared library, and go into the Python module and the tests too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(shoal_api OBJECT ${sources})
target_link_libraries(shoal_api PUBLIC shoal_study)

# Everything else is linked in privately, so that a user needs none of Shoal's dependencies to compile.
add_library(shoal_shared SHARED)
add_library(shoal::shoal ALIAS shoal_shared)
target_link_libraries(shoal_shared PRIVATE shoal_api)
target_compile_features(shoal_shared PUBLIC cxx_std_20)
target_include_directories(shoal_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_options(shoal_shared PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(shoal_shared PROPERTIES
  OUTPUT_NAME shoal
  EXPORT_NAME shoal
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
