#include "study/pages/page.hpp"

#include <fmt/ranges.h>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "sim/assembly/templates.hpp"
#include "study/pages/palette.hpp"

namespace shoal {
namespace {

std::string script(std::string_view path) {
    return fmt::format("<script>\n{}</script>\n", embedded(path));
}

std::string page(std::string_view data, const std::string& own_scripts) {
    const std::string scripts =
        script("study/pages/dom.js") + script("study/replay/scene.js") + script("study/replay/player.js") + own_scripts;
    // In JSON a `<` can only be inside a string, where its escape means the same and can end no element.
    return fill_blanks("study/pages/page.html", {{"style", embedded("study/pages/page.css")},
                                                 {"palette", fmt::format("{}", palette)},
                                                 {"data", replace_all(data, "<", "\\u003c")},
                                                 {"scripts", scripts}});
}

std::string plotting_scripts() {
    std::string scripts = script("study/report/vega.js");
    for (const auto& [name, text] : embedded_files()) {
        if (!name.starts_with("vega/")) continue;
        scripts += fmt::format("<script data-module=\"{}\">\n{}\n</script>\n", replace_all(name, "/", "-"),
                               text.substr(0, text.rfind("//# sourceMappingURL")));
    }
    return scripts + script("study/report/widgets.js") + script("study/report/plots.js");
}

}  // namespace

std::string replay_page(std::string_view data) {
    return page(data, script("study/replay/replay.js"));
}

std::string report_page(std::string_view data) {
    std::string scripts = plotting_scripts();
    for (const char* name : {"curves", "scores", "comparisons", "archives", "methods", "report"}) {
        scripts += script(fmt::format("study/report/{}.js", name));
    }
    return page(data, scripts);
}

std::string bench_page(std::string_view data) {
    return page(data, plotting_scripts() + script("study/bench/chart.js"));
}

}  // namespace shoal
