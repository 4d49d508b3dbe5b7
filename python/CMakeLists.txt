find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.12 CONFIG REQUIRED)

pybind11_add_module(_native NO_EXTRAS native.cpp)
target_link_libraries(_native PRIVATE shoal_api)
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
# The time goes in the library, and the bindings compile much faster this way.
target_compile_options(_native PRIVATE -O1)
install(TARGETS _native DESTINATION shoal COMPONENT python)
