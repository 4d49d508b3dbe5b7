shoal_library(study
  PUBLIC shoal_ga shoal_sim shoal_cuda shoal_opencl shoal_openmp
  PRIVATE Boost::headers GIF::GIF nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX Threads::Threads)
target_compile_definitions(shoal_study PUBLIC SHOAL_VERSION="${PROJECT_VERSION}")
