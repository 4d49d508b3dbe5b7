// Binds the C++ library. The package in shoal/ puts names, types and documentation on it.

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <limits>

#include "shoal/shoal.hpp"

namespace {

namespace py = pybind11;
using Path = std::filesystem::path;
using Floats = py::array_t<float, py::array::c_style>;

/// Messages may quote a file's bytes, which need not be UTF-8.
py::str text_of(std::string_view bytes) {
    return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "backslashreplace");
}

/// Takes any of Python's and NumPy's integers.
template <class Whole>
Whole whole(const py::handle& number, const std::string& name) {
    const auto value = py::reinterpret_steal<py::object>(PyNumber_Index(number.ptr()));
    if (!value) throw py::error_already_set();
    constexpr Whole most = std::numeric_limits<Whole>::max();
    if (value >= py::int_(0) && value <= py::int_(most)) return value.cast<Whole>();
    throw shoal::InputError(name + ": " + std::string(py::str(value)) +
                            " is out of range; expected a whole number from 0 to " + std::to_string(most));
}

template <class Whole>
std::optional<Whole> whole_or_none(const py::handle& number, const std::string& name) {
    return number.is_none() ? std::nullopt : std::optional(whole<Whole>(number, name));
}

/// The array takes over the vector's memory.
template <class Number>
py::array array_of(std::vector<Number> values, std::vector<std::size_t> shape = {}) {
    using Vector = std::vector<Number>;
    if (shape.empty()) shape = {values.size()};
    auto owned = std::make_unique<Vector>(std::move(values));
    const py::capsule owner(owned.get(), [](void* vector) { delete static_cast<Vector*>(vector); });
    return py::array_t<Number>(shape, owned.release()->data(), owner);
}

template <class Work>
auto without_gil(const Work& work) {
    const py::gil_scoped_release released;
    return work();
}

shoal::Options options_of(std::string device, const py::handle& threads, const py::handle& device_memory) {
    const auto note = [](const std::string& text) {
        const py::gil_scoped_acquire held;
        py::module_::import("warnings").attr("warn")(text_of(text), py::arg("stacklevel") = 2);
    };
    const auto poll = [] {
        const py::gil_scoped_acquire held;
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    };
    return {std::move(device), whole<int>(threads, "threads"), whole<std::size_t>(device_memory, "device_memory"), note,
            poll};
}

py::dict dict_of(shoal::Table table) {
    py::dict columns;
    for (shoal::Column& column : table) {
        columns[text_of(column.name)] = std::visit(
            []<class Cell>(std::vector<Cell>& cells) -> py::object {
                if constexpr (std::is_arithmetic_v<Cell>) {
                    return array_of(std::move(cells));
                } else {
                    py::list texts(cells.size());
                    py::str text;  // which neighbouring rows mostly share
                    for (std::size_t n = 0; n < cells.size(); ++n) {
                        if (n == 0 || cells[n] != cells[n - 1]) text = text_of(cells[n]);
                        texts[n] = text;
                    }
                    return texts;
                }
            },
            column.cells);
    }
    return columns;
}

py::dict dict_of(std::vector<shoal::Series>& fields) {
    py::dict arrays;
    for (shoal::Series& field : fields) {
        arrays[field.name.c_str()] =
            std::visit([&](auto& values) { return array_of(std::move(values), field.shape); }, field.values);
    }
    return arrays;
}

void bind_errors(py::module_& module) {
    static const py::handle input_error =
        PyErr_NewExceptionWithDoc("shoal.InputError", "A mistake in a file or an argument.", PyExc_ValueError, nullptr);
    module.attr("InputError") = input_error;
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const shoal::InputError& error) {
            py::set_error(input_error, text_of(error.what()));
        }
    });
}

void bind_results(py::module_& module) {
    using shoal::Results;
    py::class_<Results>(module, "Results")
        .def(py::init([](const Path& folder) { return without_gil([&] { return Results::load(folder); }); }))
        .def_readonly("folder", &Results::folder)
        .def_readonly("is_complete", &Results::is_complete)
        .def("table", [](const Results& results,
                         const std::string& name) { return dict_of(without_gil([&] { return results.table(name); })); })
        .def("best", [](const Results& results,
                        const std::string& species) { return &results.best(species) - results.champions.data(); })
        .def("champions", [](const Results& results) {
            py::list champions;
            for (const shoal::Champion& one : results.champions) {
                champions.append(
                    py::make_tuple(one.run, one.seed, one.setting, one.species, one.heldout, array_of(one.genes)));
            }
            return champions;
        });
}

shoal::Results run(const shoal::Experiment& experiment, const std::optional<Path>& folder,
                   const shoal::Options& options, const py::function& progress) {
    const auto watch = [&](const shoal::Progress& now) {
        const py::gil_scoped_acquire held;
        progress(now.generation, now.generations, now.best, now.agent_steps_per_second, now.seconds_left);
    };
    return without_gil(
        [&] { return shoal::run(experiment, folder.value_or(experiment.default_folder()), options, watch); });
}

py::tuple simulate(const shoal::Experiment& experiment, shoal::Cast genomes, const py::handle& setting,
                   const py::handle& seed, const py::handle& episode, const std::optional<Path>& start,
                   const shoal::Options& options) {
    const shoal::Scene scene{std::move(genomes), whole_or_none<std::size_t>(setting, "setting"),
                             whole_or_none<std::uint32_t>(seed, "seed"), whole<std::uint32_t>(episode, "episode"),
                             start.value_or("")};
    shoal::Trajectory trajectory = without_gil([&] { return shoal::simulate(experiment, scene, options); });
    py::dict agents;
    for (auto& [species, fields] : trajectory.agents) agents[species.c_str()] = dict_of(fields);
    return py::make_tuple(py::dict(py::cast(trajectory.scores)), agents, dict_of(trajectory.world));
}

/// The genomes lie end to end in `genes`, and `ends` has where each one ends.
py::tuple evaluate(shoal::Evaluator& evaluator, const Floats& genes, const py::array_t<std::int64_t>& ends,
                   shoal::Trial::Stage stage, const py::handle& generation, const py::handle& seed,
                   shoal::Cast opponents) {
    const shoal::Trial trial{stage, whole<std::uint32_t>(generation, "generation"),
                             whole_or_none<std::uint32_t>(seed, "seed"), std::move(opponents)};
    std::vector<std::span<const float>> genomes;
    const auto end = ends.unchecked<1>();
    for (py::ssize_t n = 0, begin = 0; n < end.size(); begin = end(n++)) {
        if (end(n) < begin || end(n) > genes.size()) throw py::index_error("a genome lies outside the genes");
        genomes.emplace_back(genes.data() + begin, genes.data() + end(n));
    }
    shoal::Scores scores = without_gil([&] { return evaluator.evaluate(genomes, trial); });
    py::list means;
    for (std::vector<float>& column : scores.means) means.append(array_of(std::move(column)));
    return py::make_tuple(array_of(std::move(scores.fitness)), means);
}

void bind_evaluator(py::module_& module) {
    using shoal::Evaluator;
    using Stage = shoal::Trial::Stage;
    py::enum_<Stage>(module, "Stage")
        .value("training", Stage::training)
        .value("validation", Stage::validation)
        .value("test", Stage::test);
    py::class_<Evaluator>(module, "Evaluator")
        .def(py::init([](const shoal::Experiment& experiment, std::string species, const py::handle& setting,
                         const shoal::Options& options) {
            const shoal::Subject subject{std::move(species), whole_or_none<std::size_t>(setting, "setting")};
            return without_gil([&] { return Evaluator(experiment, subject, options); });
        }))
        .def("evaluate", evaluate)
        .def("genes", &Evaluator::genes)
        .def("score_names", &Evaluator::score_names)
        .def("device", &Evaluator::device)
        .def("maximises", [](const Evaluator& evaluator) { return evaluator.aim() == shoal::Aim::maximise; })
        .def("bounds", [](const Evaluator& evaluator) {
            py::list bounds;
            for (const auto [low, high] : evaluator.bounds()) bounds.append(py::make_tuple(low, high));
            return bounds;
        });
}

}  // namespace

PYBIND11_MODULE(_native, module) {
    const py::call_guard<py::gil_scoped_release> released;
    module.attr("version") = shoal::version();
    bind_errors(module);
    py::class_<shoal::Options>(module, "Options").def(py::init(&options_of));
    py::class_<shoal::Experiment>(module, "Experiment")
        .def_static("load", &shoal::Experiment::load, released)
        .def_static("parse", &shoal::Experiment::parse, released);
    bind_results(module);
    bind_evaluator(module);
    module.def("run", run).def("simulate", simulate);
}
