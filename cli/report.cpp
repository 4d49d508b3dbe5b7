#include "study/report/report.hpp"

#include "cli/printing.hpp"

namespace shoal::cli {

int report(const std::string& folder) {
    std::vector<std::string> notes;
    const fs::path path = write_latest_report(open_study(folder), notes);
    print_notes(notes);
    fmt::print("report: {}\n", path.string());
    return exit_done;
}

}  // namespace shoal::cli
