// The plain C++ peer: plain_flock START GENOMES STEPS REPEATS. plain.py describes the files and the output.

#include "plain_flock.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

namespace {

using Flock = plain::Flock<float>;

template <class T>
std::vector<T> read_array(const std::string& path) {
    std::vector<T> values(std::filesystem::file_size(path) / sizeof(T));
    std::ifstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit);
    file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(values.size() * sizeof(T)));
    return values;
}

void measure(const std::vector<std::string>& arguments) {
    const auto start = read_array<Flock::Bird>(arguments.at(1));
    const auto genomes = read_array<float>(arguments.at(2));
    const int steps = std::stoi(arguments.at(3));
    std::vector<float> fitness(genomes.size() / plain::gene_count);
    std::vector<double> seconds;
    for (int repeat = std::stoi(arguments.at(4)); repeat > 0; --repeat) {
        const auto begun = std::chrono::steady_clock::now();
#pragma omp parallel for schedule(dynamic)
        for (std::size_t n = 0; n < fitness.size(); ++n) {
            Flock flock(start);
            for (int step = 0; step < steps; ++step) flock.step(std::span(genomes).subspan(n * plain::gene_count));
            fitness[n] = flock.fitness();
        }
        seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - begun).count());
    }
    std::sort(seconds.begin(), seconds.end());
    std::cout << fitness.front() << ' ' << seconds[seconds.size() / 2] << '\n';
}

}  // namespace

int main(int count, char** arguments) {
    try {
        measure({arguments, arguments + count});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
