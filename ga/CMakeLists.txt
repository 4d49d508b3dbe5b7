shoal_library(ga PUBLIC shoal_core PRIVATE OpenMP::OpenMP_CXX)
