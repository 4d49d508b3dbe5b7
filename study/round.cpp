#include "study/round.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace shoal {
namespace {

constexpr std::size_t usual_bytes = 4096;  ///< in a genome of them, for sharing out the work

std::vector<Party> parties_of(const std::vector<Troupe>& troupes) {
    std::vector<Party> parties;
    parties.reserve(troupes.size());
    for (const Troupe& troupe : troupes) {
        parties.push_back({troupe.candidates.size(), troupe.opponents ? troupe.opponents->size() : 0});
    }
    return parties;
}

enum class Aggregate { mean, median, least, greatest };

/// One invalid value makes the whole invalid, whichever way it is aggregated.
float aggregate(Aggregate how, std::vector<float>& values) {
    Mean mean;
    for (const float value : values) mean.add(value);
    if (how == Aggregate::mean || !std::isfinite(mean.value())) return mean.value();
    std::ranges::stable_sort(values);
    if (how != Aggregate::median) return how == Aggregate::least ? values.front() : values.back();
    Mean median;
    for (const std::size_t middle : {(values.size() - 1) / 2, values.size() / 2}) median.add(values[middle]);
    return median.value();
}

/// For each part of an outcome.
std::vector<Aggregate> aggregates_of(const Setting& setting, const Breed& breed) {
    std::vector<Aggregate> ways(breed.columns.size(), Aggregate::mean);
    for (std::size_t n = 0; n < breed.goal.objectives.size(); ++n) {
        const Aggregate worst = breed.goal.objectives[n].maximise ? Aggregate::least : Aggregate::greatest;
        if (setting.values.is("evolution.aggregate", "median")) ways[n] = Aggregate::median;
        if (setting.values.is("evolution.aggregate", "worst")) ways[n] = worst;
    }
    return ways;
}

/// The seats that each candidate took, in order.
class SeatsTaken {
public:
    SeatsTaken(std::span<const std::uint32_t> seats, std::size_t candidates) : ends_(candidates + 1) {
        for (const std::uint32_t member : seats) {
            if (member < candidates) ++ends_[member + 1];
        }
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        taken_.resize(ends_.back());
        for (std::uint32_t seat = 0; seat < seats.size(); ++seat) {
            if (seats[seat] < candidates) taken_[ends_[seats[seat]]++] = seat;
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> by(std::size_t candidate) const {
        return std::span(taken_).first(ends_[candidate]).subspan(candidate > 0 ? ends_[candidate - 1] : 0);
    }

private:
    std::vector<std::uint32_t> ends_;
    std::vector<std::uint32_t> taken_;
};

}  // namespace

Round::Round(const Setting& setting, std::vector<Troupe> troupes, const RandomKey& key)
    : setting_(setting), troupes_(std::move(troupes)), key_(key), seating_(setting, parties_of(troupes_), key) {
    const Scenario& scenario = setting.scenario;
    for (const auto [candidates, opponents] : parties_of(troupes_)) {
        const std::size_t species = brains_.size();
        const std::size_t members = candidates + opponents;
        brains_.push_back({std::vector<Brain>(members), std::vector<std::vector<float>>(members),
                           std::vector<bool>(members),
                           std::vector<Brain>(scenario.mixed[species] ? seating_.seats[species].size() : 0)});
        if (scenario.mixed[species]) own_columns_ += scenario.seats(species);
    }
    scores_.columns = 1 + scenario.model->metrics.size();
    scores_.values.resize(size() * scores_.columns);
    scores_.own.resize(size() * own_columns_);
}

void Round::make_brains(std::size_t species, std::span<const std::uint32_t> members) {
    Troupe& troupe = troupes_[species];
    Brains& brains = brains_[species];
    std::vector<std::uint32_t> wanted;
    for (const std::uint32_t member : members) {
        if (!brains.is_made[member]) wanted.push_back(member);
        brains.is_made[member] = true;
    }
    const Controller& controller = *setting_.scenario.controllers[species];
    const std::size_t words = controller.brain_words();
    parallel_for(wanted.size(), words > 0 ? words : usual_bytes, [&](std::size_t n) {
        const std::size_t member = wanted[n];
        const std::size_t candidates = troupe.candidates.size();
        if (member < candidates && troupe.breeder != nullptr) troupe.breeder->breed(member, troupe.candidates[member]);
        const Genome& genome =
            member < candidates ? troupe.candidates[member] : (*troupe.opponents)[member - candidates];
        brains.of_member[member] = controller.decode(genome, brains.storage[member]);
    });
}

void Round::lay_out(std::size_t first, std::span<World> worlds) {
    const Scenario& scenario = setting_.scenario;
    for (std::size_t n = 0; n < worlds.size(); ++n) {
        worlds[n] = {&scenario, {key_.seed, key_.purpose, key_.generation, seating_.episodes[first + n]}};
    }
    for (std::size_t species = 0; species < troupes_.size(); ++species) {
        const std::size_t team = scenario.seats(species);
        if (team == 0) continue;
        const std::span members = std::span(seating_.seats[species]).subspan(first * team, worlds.size() * team);
        make_brains(species, members);
        Brains& brains = brains_[species];
        for (std::size_t n = 0; n < worlds.size(); ++n) {
            Brain* const own =
                scenario.mixed[species] ? &brains.of_seat[(first + n) * team] : &brains.of_member[members[n]];
            for (std::size_t seat = 0; seat < team; ++seat) own[seat] = brains.of_member[members[n * team + seat]];
            worlds[n].brains.at(species) = {own, team};
        }
    }
}

bool Round::record(std::size_t first, std::size_t count, const Scores& scores, std::size_t row) {
    const std::size_t columns = scores_.columns;
    std::copy_n(scores.values.data() + row * columns, count * columns, scores_.values.data() + first * columns);
    std::copy_n(scores.own.data() + row * own_columns_, count * own_columns_,
                scores_.own.data() + first * own_columns_);
    recorded_ += count;
    return recorded_ == size();
}

Standings Round::standings(const Breed& breed) const {
    const Scenario& scenario = setting_.scenario;
    const auto team = static_cast<std::uint32_t>(scenario.seats(breed.species));
    const bool is_mixed = scenario.mixed[breed.species];
    std::size_t own_at = 0;
    for (std::size_t species = 0; species < breed.species; ++species) {
        own_at += scenario.mixed[species] ? scenario.seats(species) : 0;
    }
    const std::size_t candidates = troupes_[breed.species].candidates.size();
    const SeatsTaken taken(seating_.seats[breed.species], candidates);
    const std::vector<Aggregate> ways = aggregates_of(setting_, breed);
    // A team of one genome counts once, as it would in `shoal simulate`.
    const std::size_t stride = key_.purpose == Purpose::test_episode ? team : 1;

    Standings standings{std::vector<float>(candidates * ways.size()),
                        {scores_.columns, std::vector<float>(candidates * scores_.columns)}};
    parallel_for(
        candidates, seating_.seats[breed.species].size() / candidates * scores_.columns, [&](std::size_t candidate) {
            thread_local std::vector<float> values;
            const std::span<const std::uint32_t> seats = taken.by(candidate);
            const auto gather = [&](Aggregate how, std::size_t column, bool is_own) {
                values.clear();
                for (std::size_t n = 0; n < seats.size(); n += stride) {
                    const std::size_t world = seats[n] / team;
                    values.push_back(is_own ? scores_.own[world * own_columns_ + own_at + seats[n] % team]
                                            : scores_.of(world)[column]);
                }
                return aggregate(how, values);
            };
            for (std::size_t column = 0; column < scores_.columns; ++column) {
                standings.means.values[candidate * scores_.columns + column] = gather(Aggregate::mean, column, false);
            }
            for (std::size_t n = 0; n < ways.size(); ++n) {
                standings.outcomes[candidate * ways.size() + n] = gather(ways[n], breed.columns[n], is_mixed && n == 0);
            }
        });
    return standings;
}

}  // namespace shoal
