#include <CLI/CLI.hpp>
#include <csignal>

#include "cli/commands.hpp"
#include "cli/help.hpp"

namespace shoal::cli {
namespace {

void add_threads(CLI::App& command, int& threads) {
    command.add_option("--threads", threads, "CPU threads (default: all)")->check(CLI::Range(1, 4096));
}

/// An option that may be repeated, with one value each time.
void add_repeated(CLI::App& command, const char* name, std::vector<std::string>& values, const char* kind,
                  const char* help) {
    command.add_option(name, values, help)->type_name(kind)->allow_extra_args(false);
}

void add_device(CLI::App& command, Common& common) {
    command
        .add_option("--device", common.device.name,
                    "auto (default), all, openmp, cuda[:N], opencl[:N], or a list of those three")
        ->type_name("NAME");
    add_threads(command, common.device.threads);
    command.add_option("--device-memory", common.device.memory_bytes, "Cap on each device's memory, such as 64MB")
        ->transform(CLI::AsSizeValue(true))
        ->option_text("SIZE");
}

CLI::App& add_command(CLI::App& app, const char* name, const char* help, Common& common) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("EXPERIMENT", common.experiment, "The experiment's YAML file")->required()->type_name("");
    add_repeated(command, "--set", common.sets, "KEY=VALUE", "Override a key of the experiment");
    add_device(command, common);
    return command;
}

CLI::App& add_folder_command(CLI::App& app, const char* name, const char* help, Saved& saved) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("DIR", saved.folder, "A results folder")->required()->type_name("");
    return command;
}

void add_trust(CLI::App& command, Trust& trust) {
    command
        .add_option("--experiment", trust.own_experiment, "Your own experiment, whose model the folder's must equal")
        ->type_name("FILE");
    command.add_flag("--trust", trust.is_given, "Compile and run the folder's model, though it is not a shipped one");
}

void add_exports(CLI::App& command, Exports& exports) {
    command.add_option("--page", exports.page, "Write a page that plays the episode")->type_name("HTML");
    CLI::Option* const gif = command.add_option("--gif", exports.gif, "Write an animation of it")->type_name("GIF");
    command.add_option("--gif-size", exports.gif_options.pixels, "Its side in pixels")
        ->capture_default_str()
        ->check(CLI::Range(32, 2048))
        ->needs(gif);
    command.add_option("--gif-frames", exports.gif_options.frames, "Its most frames, at 25 a second")
        ->capture_default_str()
        ->check(CLI::Range(1, full_detail.frames + 1))
        ->needs(gif);
    command.add_option("--trajectory", exports.trajectory, "Write every step of the episode")->type_name("CSV");
}

CLI::App& add_bench(CLI::App& app, Common& common, BenchRequest& request) {
    CLI::App& command = add_command(app, "bench", "Time an experiment on every device, or compare machines", common);
    command.get_option("EXPERIMENT")
        ->required(false)
        ->description("The experiment's YAML file (default: a study of flock)");
    command.get_option("--device")->description("all (default), or a list of openmp, cuda[:N] and opencl[:N]");
    command.add_option("--json", request.json, "Save the figures, and the hardware's description")->type_name("FILE");
    command.add_option("--seconds", request.longest_seconds, "Batches double until one takes this long")
        ->capture_default_str()
        ->check(CLI::Range(0.001, 10.0));
    add_repeated(command, "--estimate", request.cards, "CARD", "An absent card: k40, gtx780, or CORES@MHZ");
    CLI::Option* const compare =
        command.add_option("--compare", request.compared, "Join files from --json, and time nothing")
            ->type_name("FILE");
    for (const char* other :
         {"EXPERIMENT", "--set", "--device", "--threads", "--device-memory", "--json", "--seconds"}) {
        compare->excludes(other);
    }
    command.add_option("--out", request.chart, "The comparison's chart")
        ->capture_default_str()
        ->type_name("HTML")
        ->needs(compare);
    return command;
}

int parse_and_run(int count, char** arguments) {
    CLI::App app("Shoal evolves controllers for swarms.", "shoal");
    app.set_version_flag("--version", "shoal " SHOAL_VERSION);
    app.require_subcommand(0, 1);
    Common common;

    std::string out;
    CLI::App& run_command =
        add_command(app, "run", "Evolve every setting and seed, or go on from a checkpoint", common);
    run_command.add_option("--out", out, "The results folder (default: results/<experiment's name>)")->type_name("DIR");
    std::optional<std::string> shard;
    run_command.add_option("--shard", shard, "Do one of N parts of the runs, from 0; auto asks Slurm or mpirun")
        ->type_name("I/N");

    const CLI::App& check_command =
        add_command(app, "check", "Validate, compile, and estimate the study's size and time", common);

    SimulationRequest request;
    CLI::App& simulate_command =
        add_command(app, "simulate", "Run episodes with no evolution, and print their scores", common);
    add_repeated(simulate_command, "--genome", request.genomes, "[SPECIES=]FILE", "A champion, or a list of genes");
    simulate_command.add_option("--start", request.start, "The agents' first state")->type_name("CSV");
    add_exports(simulate_command, request.exports);
    simulate_command.add_option("--timeline", request.timeline, "Write the world's fields at every step")
        ->type_name("CSV");
    simulate_command.add_option("--episodes", request.episodes, "Average this many for each seed (default: 1)")
        ->check(CLI::Range(1, 100'000));

    Saved saved;
    const CLI::App& report_command =
        add_folder_command(app, "report", "Write DIR/report.html, with plots, statistics and methods", saved);

    std::size_t episode = 0;
    Exports exports;
    CLI::App& replay_command =
        add_folder_command(app, "replay", "Show a champion's test episode, as a page or a GIF", saved);
    replay_command.add_option("--run", saved.run, "From runs.csv (default: the best)")->type_name("ID");
    replay_command.add_option("--episode", episode, "The test episode, from 0 (default: 0)")
        ->check(CLI::Range(0, 100'000));
    add_exports(replay_command, exports);

    bool full = false;
    CLI::App& verify_command =
        add_folder_command(app, "verify", "Compute results again, and name the first difference", saved);
    verify_command.add_option("--run", saved.run, "From runs.csv (default: all)")->type_name("ID");
    verify_command.add_flag("--full", full, "Evolve the runs again, and not only score their champions");
    std::vector<std::string> shards;
    CLI::App& merge_command =
        *app.add_subcommand("merge", "Join the folders of a study's shards, and name missing runs");
    merge_command.add_option("OUT", saved.folder, "The results folder to write")->required()->type_name("");
    merge_command.add_option("DIR", shards, "A shard's folder, or one that holds them")->required()->type_name("");
    for (CLI::App* command : {&replay_command, &verify_command, &merge_command}) {
        add_trust(*command, saved.trust);
        add_device(*command, common);
    }

    BenchRequest bench_request;
    const CLI::App& bench_command = add_bench(app, common, bench_request);

    CLI::App& devices_command = *app.add_subcommand("devices", "List the devices, and say why any kind is missing");
    add_threads(devices_command, common.device.threads);

    std::string name;
    CLI::App& models_command = *app.add_subcommand("models", "List the shipped models, or describe one in full");
    models_command.add_option("NAME", name, "A shipped model, or a model's folder")->type_name("");
    CLI::App& new_command = *app.add_subcommand("new", "Write a small model and an experiment to start from");
    new_command.add_option("NAME", name, "The folder to make")->required()->type_name("");

    add_help(app);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_bad_input;
    }
    if (run_command.parsed()) return run(common, out, shard);
    if (check_command.parsed()) return check(common);
    if (simulate_command.parsed()) return simulate(common, request);
    if (report_command.parsed()) return report(saved.folder);
    if (replay_command.parsed()) return replay(common, saved, episode, exports);
    if (verify_command.parsed()) return verify(common, saved, full);
    if (bench_command.parsed()) return bench(common, bench_request);
    if (merge_command.parsed()) return merge(common, saved, shards);
    if (devices_command.parsed()) return devices(common.device.threads);
    if (models_command.parsed()) return models(name);
    if (new_command.parsed()) return create(name);
    fmt::print(stderr, "{}", app.help());
    return exit_bad_input;
}

int complain(const char* message, int status) {
    (void)std::fprintf(stderr, "shoal: %s\n", message);
    return status;
}

}  // namespace
}  // namespace shoal::cli

int main(int count, char** arguments) {
    namespace cli = shoal::cli;
    (void)std::signal(SIGXFSZ, SIG_IGN);  // a file past the size limit is then an ordinary failure to write
    try {
        const int status = cli::parse_and_run(count, arguments);
        return std::fflush(stdout) == 0 ? status : cli::complain("cannot write to standard output", cli::exit_failed);
    } catch (const shoal::InputError& error) {
        return cli::complain(error.what(), cli::exit_bad_input);
    } catch (const std::bad_alloc&) {
        return cli::complain("out of memory", cli::exit_failed);
    } catch (const std::exception& error) {
        return cli::complain(error.what(), cli::exit_failed);
    }
}
