// `flock` as a careful student writes it, with GLM and an array of agents. It shares no code with Shoal.
// In float it is the benchmark's peer; in double it is the tests' reference.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace plain {

constexpr std::size_t input_count = 8;
constexpr std::size_t hidden_count = 16;
constexpr std::size_t output_count = 2;
constexpr std::size_t gene_count = (input_count + 1) * hidden_count + (hidden_count + 1) * output_count;

template <class Real>
class Flock {
public:
    using Vec = glm::vec<2, Real>;
    struct Bird {
        Vec position;
        Vec heading;
    };

    explicit Flock(std::vector<Bird> start) : birds_(std::move(start)), next_(birds_.size()) {}

    void step(std::span<const float> genes) {
        Vec total_heading(0);
        for (std::size_t i = 0; i < birds_.size(); ++i) {
            next_[i] = fly(i, genes);
            total_heading += next_[i].heading;
        }
        birds_.swap(next_);
        polarisation_ += glm::length(total_heading);
        bird_steps_ += static_cast<Real>(birds_.size());
    }

    [[nodiscard]] const std::vector<Bird>& birds() const { return birds_; }
    [[nodiscard]] Real fitness() const { return reward_ / bird_steps_; }
    [[nodiscard]] Real polarisation() const { return polarisation_ / bird_steps_; }
    [[nodiscard]] Real neighbours() const { return neighbours_ / bird_steps_; }

private:
    static constexpr Real radius = Real(0.15);
    static constexpr Real touch = Real(0.01);

    template <std::size_t Units, std::size_t Inputs>
    static std::array<Real, Units> layer(const std::array<Real, Inputs>& inputs, std::span<const float> genes) {
        std::array<Real, Units> outputs{};
        for (std::size_t unit = 0; unit < Units; ++unit) {
            Real sum = genes[Units * Inputs + unit];
            for (std::size_t k = 0; k < Inputs; ++k) sum += genes[unit * Inputs + k] * inputs[k];
            outputs[unit] = std::tanh(sum);
        }
        return outputs;
    }

    Bird fly(std::size_t i, std::span<const float> genes) {
        const Bird& me = birds_[i];
        Vec centre(0);
        Vec heading(0);
        Vec nearest(0);
        Real nearest_squared = radius * radius;
        Real count = 0;
        for (std::size_t j = 0; j < birds_.size(); ++j) {
            Vec offset = birds_[j].position - me.position;
            offset -= Vec(std::rint(offset.x), std::rint(offset.y));
            const Real squared = glm::dot(offset, offset);
            if (squared >= radius * radius || j == i) continue;
            count += 1;
            centre += offset;
            heading += birds_[j].heading;
            if (squared < nearest_squared) {
                nearest_squared = squared;
                nearest = offset;
            }
        }
        if (count > 0) {
            centre /= count * radius;
            heading /= count;
            nearest /= radius;
        }

        const Vec ahead = me.heading;
        const Vec left(-ahead.y, ahead.x);
        const Real crowd = count / static_cast<Real>(birds_.size());
        const std::array<Real, input_count> inputs = {glm::dot(centre, ahead),
                                                      glm::dot(centre, left),
                                                      glm::dot(heading, ahead),
                                                      glm::dot(heading, left),
                                                      glm::dot(nearest, ahead),
                                                      glm::dot(nearest, left),
                                                      crowd,
                                                      count > 0 ? glm::dot(nearest, nearest) : 1};
        const auto [turn, speed] =
            layer<output_count>(layer<hidden_count>(inputs, genes), genes.subspan((input_count + 1) * hidden_count));

        reward_ += glm::dot(heading, ahead) * std::min<Real>(2 * crowd, 1) - (nearest_squared < touch * touch ? 1 : 0);
        neighbours_ += count;
        const Vec turned = glm::normalize(ahead + Real(0.3) * turn * left);
        return {glm::fract(me.position + turned * (Real(0.004) + Real(0.002) * speed)), turned};
    }

    std::vector<Bird> birds_;
    std::vector<Bird> next_;
    Real reward_ = 0;
    Real polarisation_ = 0;
    Real neighbours_ = 0;
    Real bird_steps_ = 0;
};

}  // namespace plain
