# Only the headers are used here: the ICD loader is opened at run time.
shoal_library(opencl PUBLIC shoal_sim PRIVATE Boost::headers)
target_include_directories(shoal_opencl SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
set_target_properties(shoal_opencl PROPERTIES UNITY_BUILD OFF)  # its files include those headers in two ways
