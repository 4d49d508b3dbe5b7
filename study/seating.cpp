#include "study/seating.hpp"

#include <algorithm>

namespace shoal {
namespace {

std::size_t worlds_to_seat(std::size_t candidates, std::size_t at_once) {
    return (candidates + at_once - 1) / at_once;
}

/// The worlds in which the candidates of some species are scored.
class Block {
public:
    Block(const Setting& setting, const std::vector<Party>& parties, const RandomKey& round,
          std::vector<std::size_t> scored)
        : scenario_(setting.scenario), parties_(parties), round_(round), scored_(std::move(scored)) {
        const char* key =
            round.purpose == Purpose::test_episode ? "champion.test_episodes" : "champion.validation_episodes";
        episodes_ = setting.values.count(is_training() ? "evolution.episodes" : key);
        own_starts_ = is_training() && setting.values.is("evolution.starts", "own");
        for (const std::size_t species : scored_) {
            groups_ = std::max(groups_, worlds_to_seat(parties[species].candidates, at_once(species)));
        }
    }

    /// A group's episodes lie together, so that a slice of the worlds needs only a slice of the candidates.
    void add_to(Seating& seating) const {
        const std::size_t first = seating.episodes.size();
        for (std::size_t world = 0; world < groups_ * episodes_; ++world) {
            seating.episodes.push_back(static_cast<std::uint32_t>(own_starts_ ? first + world : world % episodes_));
        }
        for (std::size_t species = 0; species < parties_.size(); ++species) {
            const std::size_t team = scenario_.seats(species);
            std::vector<std::uint32_t>& seats = seating.seats[species];
            seats.resize(seating.episodes.size() * team);
            for (std::size_t episode = 0; team > 0 && episode < episodes_; ++episode) {
                const std::vector<std::uint32_t> members = std::ranges::count(scored_, species) > 0
                                                               ? candidates(species, episode)
                                                               : opponents(species, episode);
                for (std::size_t group = 0; group < groups_; ++group) {
                    std::copy_n(&members[group * team % members.size()], team,
                                &seats[(first + group * episodes_ + episode) * team]);
                }
            }
        }
    }

private:
    [[nodiscard]] bool is_training() const { return round_.purpose == Purpose::training_episode; }

    [[nodiscard]] std::size_t at_once(std::size_t species) const {
        return round_.purpose == Purpose::test_episode ? 1 : scenario_.seats(species);
    }

    [[nodiscard]] Luck luck(std::size_t species, std::size_t episode) const {
        // No generation of training has the last number.
        return {round_.seed, is_training() ? round_.generation : UINT32_MAX, static_cast<std::uint32_t>(species),
                episode};
    }

    /// For every group in turn. Where there are more seats than candidates, they go round again.
    [[nodiscard]] std::vector<std::uint32_t> candidates(std::size_t species, std::size_t episode) const {
        const std::size_t count = parties_[species].candidates;
        const std::size_t team = scenario_.seats(species);
        const bool has_company = scored_.size() > 1 || at_once(species) > 1;
        const std::vector<std::uint32_t> order =
            has_company ? luck(species, episode).shuffled(Purpose::seating, count) : std::vector<std::uint32_t>{};
        std::vector<std::uint32_t> members(groups_ * team);
        for (std::size_t seat = 0; seat < members.size(); ++seat) {
            members[seat] = has_company ? order[seat % count] : static_cast<std::uint32_t>(seat / team);
        }
        return members;
    }

    /// For any one group. Training spreads its episodes evenly over the opponents, from a random start.
    [[nodiscard]] std::vector<std::uint32_t> opponents(std::size_t species, std::size_t episode) const {
        const auto [candidates, count] = parties_[species];
        std::size_t first = scenario_.mixed[species] ? 0 : episode;
        if (is_training()) {
            first = index_from(luck(species, 0).block(Purpose::opponents).a, count) + episode * count / episodes_;
        }
        std::vector<std::uint32_t> members(scenario_.seats(species));
        for (std::size_t seat = 0; seat < members.size(); ++seat) {
            members[seat] = static_cast<std::uint32_t>(candidates + (first + seat) % count);
        }
        return members;
    }

    const Scenario& scenario_;
    const std::vector<Party>& parties_;
    RandomKey round_;
    std::vector<std::size_t> scored_;
    std::size_t episodes_;
    bool own_starts_;
    std::size_t groups_ = 0;  ///< worlds in each episode
};

}  // namespace

Seating::Seating(const Setting& setting, const std::vector<Party>& parties, const RandomKey& round)
    : seats(parties.size()) {
    const bool together = round.purpose == Purpose::training_episode && pairs_at_random(setting);
    std::vector<std::size_t> scored;
    for (const Breed& breed : setting.breeds) {
        scored.push_back(breed.species);
        if (!together || scored.size() == setting.breeds.size()) {
            Block(setting, parties, round, std::exchange(scored, {})).add_to(*this);
        }
    }
}

bool pairs_at_random(const Setting& setting) {
    return setting.breeds.size() < 2 || setting.values.is("evolution.opponents", "random");
}

std::size_t worlds_in_a_generation(const Setting& setting) {
    std::size_t groups = 0;
    for (const Breed& breed : setting.breeds) {
        const std::size_t own = worlds_to_seat(breed.population(), setting.scenario.seats(breed.species));
        groups = pairs_at_random(setting) ? std::max(groups, own) : groups + own;
    }
    return groups * setting.values.count("evolution.episodes");
}

std::size_t seats_in_a_generation(const Setting& setting) {
    std::size_t team = 0;
    for (std::size_t species = 0; species < setting.scenario.counts.size(); ++species) {
        team = std::max(team, setting.scenario.seats(species));
    }
    return worlds_in_a_generation(setting) * team;
}

}  // namespace shoal
