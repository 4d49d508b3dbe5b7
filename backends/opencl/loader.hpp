// The ICD loader is opened at run time, so that Shoal starts on a machine without it.
#pragma once

#include <string>

namespace shoal {

/// Call this before any OpenCL function. Fails, saying what to install, if there is no loader.
void open_opencl_loader();

/// For when the loader finds no device: what is wrong with the drivers that it is told of.
std::string explain_opencl_drivers();

}  // namespace shoal
