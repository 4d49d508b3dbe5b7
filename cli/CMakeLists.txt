find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shoal ${sources})
target_link_libraries(shoal PRIVATE shoal_study CLI11::CLI11)

# Each under the name that its shell looks for.
set(shells bash zsh fish)
set(scripts bash-completion/completions/shoal zsh/vendor-completions/_shoal fish/vendor_completions.d/shoal.fish)
foreach(shell script IN ZIP_LISTS shells scripts)
  cmake_path(GET script PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(TARGET shoal POST_BUILD COMMAND shoal completion ${shell} > ${PROJECT_BINARY_DIR}/share/${script} VERBATIM)
endforeach()
