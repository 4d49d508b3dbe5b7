file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shoal ${sources})
target_link_libraries(shoal PRIVATE shoal_study CLI11::CLI11)
