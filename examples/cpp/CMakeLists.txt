# A project of your own that uses Shoal: an installed one or, with -DSHOAL_REPOSITORY=URL, one built from git.
cmake_minimum_required(VERSION 3.22)
project(shoal_example LANGUAGES CXX)

if(SHOAL_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(shoal GIT_REPOSITORY ${SHOAL_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(shoal)
else()
  find_package(shoal 0.1 REQUIRED)
endif()

add_executable(example main.cpp)
target_link_libraries(example PRIVATE shoal::shoal)
