// Pages that hold all that they need. Whatever a user wrote reaches one only as JSON, and is shown only as text.
#pragma once

#include <string>
#include <string_view>

namespace shoal {

/// `data` is JSON: an episode, a report's contents, or benchmarks.
std::string replay_page(std::string_view data);
std::string report_page(std::string_view data);
std::string bench_page(std::string_view data);

}  // namespace shoal
