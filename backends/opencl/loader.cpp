#include "backends/opencl/loader.hpp"

#include <fmt/ranges.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <set>
#include <tuple>

#include "core/environment.hpp"
#include "core/files.hpp"
#include "core/library.hpp"
#include "core/text.hpp"

// This file defines the API's functions, for Shoal alone: the rest of the process sees the loader's.
#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC visibility push(hidden)
#include <CL/cl.h>
#pragma GCC visibility pop

namespace shoal {
namespace {

template <class Function>
struct Signature;

template <class Returned, class... Parameters>
struct Signature<Returned(Parameters...)> {
    using Result = Returned;
    using List = std::tuple<Parameters...>;
};

/// Looks through the whole process, so that a preloaded tool such as Oclgrind comes before the loader.
template <class Function>
Function* find(const char* name) {
    void* const address = dlsym(RTLD_DEFAULT, name);
    if (address == nullptr) fail("the OpenCL loader lacks {}, which is part of OpenCL 1.2", name);
    return reinterpret_cast<Function*>(address);
}

}  // namespace

void open_opencl_loader() {
    try {
        const Library loader("libOpenCL.so.1", RTLD_GLOBAL | RTLD_NODELETE);
    } catch (const std::runtime_error&) {
        fail("the OpenCL loader (libOpenCL.so.1) is missing; install ocl-icd-libopencl1, and a driver for your GPU");
    }
}

std::string explain_opencl_drivers() {
    const fs::path folder = environment("OCL_ICD_VENDORS", "/etc/OpenCL/vendors");
    std::set<std::string> faults;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
        if (entry.path().extension() != ".icd") continue;
        try {
            const Library driver(std::string(trim(read_file(entry.path(), 4096))), RTLD_NODELETE);
            faults.insert(fmt::format("the driver of {} finds no device", entry.path().string()));
        } catch (const std::runtime_error& error) {
            faults.insert(fmt::format("the driver of {} does not load ({})", entry.path().string(), error.what()));
        }
    }
    if (faults.empty()) faults = {fmt::format("{} has no .icd file, so no driver is installed", folder.string())};
    return fmt::format("{}; install your GPU maker's driver, or pocl-opencl-icd for the CPU", fmt::join(faults, "; "));
}

}  // namespace shoal

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define SHOAL_PARAMETER(z, n, name) std::tuple_element_t<n, shoal::Signature<decltype(name)>::List> argument##n
#define SHOAL_FORWARD(name, count)                                                               \
    shoal::Signature<decltype(name)>::Result name(BOOST_PP_ENUM(count, SHOAL_PARAMETER, name)) { \
        static auto* const function = shoal::find<decltype(name)>(#name);                        \
        return function(BOOST_PP_ENUM_PARAMS(count, argument));                                  \
    }

extern "C" {
SHOAL_FORWARD(clBuildProgram, 6)
SHOAL_FORWARD(clCreateBuffer, 5)
SHOAL_FORWARD(clCreateCommandQueue, 4)
SHOAL_FORWARD(clCreateContext, 6)
SHOAL_FORWARD(clCreateKernel, 3)
SHOAL_FORWARD(clCreateProgramWithBinary, 7)
SHOAL_FORWARD(clCreateProgramWithSource, 5)
SHOAL_FORWARD(clEnqueueMapBuffer, 10)
SHOAL_FORWARD(clEnqueueNDRangeKernel, 9)
SHOAL_FORWARD(clEnqueueReadBuffer, 9)
SHOAL_FORWARD(clEnqueueUnmapMemObject, 6)
SHOAL_FORWARD(clEnqueueWriteBuffer, 9)
SHOAL_FORWARD(clFinish, 1)
SHOAL_FORWARD(clFlush, 1)
SHOAL_FORWARD(clGetContextInfo, 5)
SHOAL_FORWARD(clGetDeviceIDs, 5)
SHOAL_FORWARD(clGetDeviceInfo, 5)
SHOAL_FORWARD(clGetEventInfo, 5)
SHOAL_FORWARD(clGetEventProfilingInfo, 5)
SHOAL_FORWARD(clGetKernelWorkGroupInfo, 6)
SHOAL_FORWARD(clGetPlatformIDs, 3)
SHOAL_FORWARD(clGetPlatformInfo, 5)
SHOAL_FORWARD(clGetProgramBuildInfo, 6)
SHOAL_FORWARD(clGetProgramInfo, 5)
SHOAL_FORWARD(clReleaseCommandQueue, 1)
SHOAL_FORWARD(clReleaseContext, 1)
SHOAL_FORWARD(clReleaseDevice, 1)
SHOAL_FORWARD(clReleaseEvent, 1)
SHOAL_FORWARD(clReleaseKernel, 1)
SHOAL_FORWARD(clReleaseMemObject, 1)
SHOAL_FORWARD(clReleaseProgram, 1)
SHOAL_FORWARD(clRetainCommandQueue, 1)
SHOAL_FORWARD(clRetainContext, 1)
SHOAL_FORWARD(clRetainDevice, 1)
SHOAL_FORWARD(clRetainEvent, 1)
SHOAL_FORWARD(clRetainKernel, 1)
SHOAL_FORWARD(clRetainMemObject, 1)
SHOAL_FORWARD(clRetainProgram, 1)
SHOAL_FORWARD(clSetKernelArg, 4)
SHOAL_FORWARD(clWaitForEvents, 2)
}
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
