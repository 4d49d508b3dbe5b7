#include "ga/selection.hpp"

#include <algorithm>
#include <numeric>

namespace shoal {

std::size_t tournament(std::size_t count, std::size_t entrants, std::size_t parent, const Luck& luck) {
    const std::span<const std::uint32_t> words = luck.words(Purpose::selection, 2 * entrants);
    return index_from(std::ranges::min(words.subspan(parent * entrants, entrants)), count);
}

std::vector<Option> Selection::options() {
    using Kind = Option::Kind;
    return {{"selection.kind",
             Kind::choice,
             "tournament",
             0,
             0,
             "How a parent is drawn.",
             {"tournament", "proportional", "rank", "truncation"}},
            only_if("selection.kind", {"tournament"},
                    {"selection.size", Kind::integer, 8, 1, 1000, "Entrants, of whom the best wins."}),
            only_if("selection.kind", {"rank"},
                    {"selection.pressure", Kind::real, 2.0F, 1, 2, "The best one's chance, over the average chance."}),
            only_if("selection.kind", {"truncation"},
                    {"selection.share", Kind::real, 0.2F, 0, 1, "The best part, whose members have equal chances."})};
}

Selection::Selection(const Settings& settings, std::span<const float> fitness, bool maximise)
    : eligible_(fitness.size()) {
    const std::string& kind = settings.text("selection.kind");
    const auto count = static_cast<double>(fitness.size());
    if (kind == "tournament") {
        entrants_ = settings.count("selection.size");
    } else if (kind == "truncation") {
        eligible_ = static_cast<std::size_t>(std::max(std::round(settings.real("selection.share") * count), 1.0));
    } else if (kind == "rank") {
        const double pressure = settings.real("selection.pressure");
        for (std::size_t place = 0; place < fitness.size(); ++place) {
            wheel_.push_back(pressure - 2 * (pressure - 1) * static_cast<double>(place) / std::max(count - 1, 1.0));
        }
    } else {
        // Only a fitness to maximise that is never negative is a weight as it stands.
        const double zero = maximise ? std::min(fitness.back(), 0.0F) : fitness.back();
        for (const float value : fitness) wheel_.push_back(std::abs(value - zero));
    }
    std::partial_sum(wheel_.begin(), wheel_.end(), wheel_.begin());
    if (!wheel_.empty() && wheel_.back() == 0) wheel_.clear();
}

std::size_t Selection::operator()(std::size_t parent, const Luck& luck) const {
    if (wheel_.empty()) return tournament(eligible_, entrants_, parent, luck);
    const double drawn = luck.block(Purpose::selection, parent).a * 0x1p-32 * wheel_.back();
    return static_cast<std::size_t>(std::ranges::upper_bound(wheel_, drawn) - wheel_.begin());
}

}  // namespace shoal
