shoal_library(openmp PUBLIC shoal_sim PRIVATE OpenMP::OpenMP_CXX)
