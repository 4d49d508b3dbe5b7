shoal_library(ga PUBLIC shoal_core)
# Lets loops with conditions be vectorised. It changes no result, since nothing here reads the exception flags.
target_compile_options(shoal_ga PRIVATE -fno-trapping-math)
