shoal_library(opencl PUBLIC shoal_sim PRIVATE OpenCL::OpenCL)
