shoal_library(sim PUBLIC shoal_core PRIVATE nlohmann_json::nlohmann_json)
