#include "study/lineage.hpp"

#include <algorithm>

namespace shoal {

Lineage::Lineage(const Setting& setting, const Breed& breed, std::uint32_t seed)
    : setting_(setting), breed_(breed), columns_(column::metrics + setting.scenario.model->metrics.size()) {
    Problem problem = breed.problem;
    problem.seed = seed;
    problem.finalists = setting.values.count("champion.finalists");
    problem.founders = setting.genomes[breed.species];
    optimiser_ = breed.algorithm->construct(breed.settings, problem);
    heldout_.columns = 1 + setting.scenario.model->metrics.size();
}

bool Lineage::has_failed() const {
    if (generations() > 0 && std::isnan(generation(generations() - 1)[column::best])) return true;
    return is_validated() && !std::isfinite(validation());
}

std::size_t Lineage::champion_index() const {
    return Ranking(validation_, breed_.maximises()).order.front();
}

/// Until there is a best, the first individuals stand in, one for each episode.
std::shared_ptr<const Population> Lineage::hall() const {
    if (!hall_->empty()) return hall_;
    auto first =
        std::make_shared<Population>(std::min(setting_.values.count("evolution.episodes"), optimiser_->size()));
    for (std::size_t n = 0; n < first->size(); ++n) optimiser_->breed(n, (*first)[n]);
    return first;
}

Troupe Lineage::troupe(Purpose purpose) {
    Population spare = std::exchange(spare_, {});
    if (purpose == Purpose::training_episode) {
        spare.resize(optimiser_->size());
        return {std::move(spare), optimiser_.get(), pairs_at_random(setting_) ? nullptr : hall()};
    }
    if (purpose == Purpose::validation_episode) {
        const auto finalists = std::make_shared<Population>(optimiser_->finalists());
        return {*finalists, nullptr, finalists};
    }
    Population tested = genomes_of(archive());
    tested.insert(tested.begin(), champion());
    const auto opponent = std::make_shared<Population>(1, tested.front());
    return {std::move(tested), nullptr, opponent};
}

void Lineage::tell(Purpose purpose, Round& round) {
    Standings standings = round.standings(breed_);
    if (purpose == Purpose::test_episode) {
        heldout_ = std::move(standings.means);
        return;
    }
    heldout_.values.clear();
    validation_.clear();
    if (purpose == Purpose::validation_episode) {
        for (std::size_t n = 0; n < standings.outcomes.size(); n += breed_.columns.size()) {
            validation_.push_back(standings.outcomes[n]);
        }
        return;
    }
    spare_ = std::move(round.candidates(breed_.species));
    const Ranking ranking = optimiser_->tell(spare_, standings.outcomes);
    add_to_history(standings, ranking);
    if (ranking.valid == 0) return;
    const Genome& best = optimiser_->leaders().front().genome;
    if (pioneer_.empty()) pioneer_ = {best};
    if (pairs_at_random(setting_)) return;
    if (hall_->size() == setting_.values.count("evolution.hall")) hall_->erase(hall_->begin());
    hall_->push_back(best);
}

void Lineage::add_to_history(const Standings& standings, const Ranking& ranking) {
    const std::size_t valid = ranking.valid;
    if (history_.capacity() < history_.size() + columns_) history_.reserve(history_.size() * 3 / 2 + columns_);
    history_.resize(history_.size() + columns_, NAN);
    const std::span<float> row = std::span(history_).last(columns_);
    row[column::invalid] = static_cast<float>(ranking.order.size() - valid);
    if (valid == 0) return;
    const auto fitness = [&](std::size_t individual) { return standings.outcomes[individual * breed_.columns.size()]; };
    const auto mean_over = [&](std::size_t first, std::size_t end, const auto& value) {
        Mean mean;
        for (std::size_t rank = first; rank < end; ++rank) mean.add(value(ranking.order[rank]));
        return mean.value();
    };
    row[column::best] = fitness(ranking.order.front());
    row[column::mean] = mean_over(0, valid, fitness);
    row[column::median] = mean_over((valid - 1) / 2, valid / 2 + 1, fitness);
    const std::size_t reported = setting_.values.is("evolution.metrics", "mean") ? valid : 1;
    for (std::size_t metric = 0; column::metrics + metric < columns_; ++metric) {
        row[column::metrics + metric] =
            mean_over(0, reported, [&](std::size_t individual) { return standings.means.of(individual)[1 + metric]; });
    }
}

Snapshot Lineage::save() const {
    Snapshot state;
    state.put("optimiser.", optimiser_->save());
    state.put("history", history_);
    state.put("early_champion", pioneer_);
    state.put("hall", *hall_);
    state.put("validation", validation_);
    state.put("heldout", heldout_.values);
    return state;
}

void Lineage::restore(Snapshot state) {
    optimiser_->restore(state.take("optimiser."));
    history_ = state.get<float>("history", generations() * columns_);
    pioneer_ = state.get("early_champion", breed_.problem.form);
    *hall_ = state.get("hall", breed_.problem.form);
    validation_ = state.get<float>("validation");
    heldout_.values = state.get<float>("heldout");
    const std::size_t finalists = optimiser_->finalists().size();
    Snapshot::require(generations() == 0 || finalists > 0 || has_failed(), "optimiser.leaders");
    Snapshot::require(!is_validated() || validation_.size() == finalists, "validation");
    Snapshot::require(!is_tested() || heldout_.values.size() == (1 + archive().size()) * heldout_.columns, "heldout");
}

}  // namespace shoal
