// Registers every context x dataset x operation, with the peers beside it, and checks each result before timing it.
#include "libraries.h"
#include "suites.h"

#include <algorithm>
#include <benchmark/benchmark.h>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <getopt.h>
#include <iostream>
#include <list>
#include <optional>
#include <set>
#include <sstream>

namespace {

const char usage[] = R"(usage: bench [OPTION]... [--benchmark_...]

  --config DIR        holds Context.txt and SUITE.txt for each suite (default: configs)
  --context FILE      another Context.txt
  --suites A,B        from spmv, semirings, coo, fresh, add, mxm, masked, spmm, transpose, frontier, matrix, kronecker,
                      user, build, transfer, elements, vector, small, read, graph, sources, values, changes, dense,
                      solver, searches and extensions
                      (default: all that apply)
  --list FILE         one dataset list for every suite of matrices
  --datasets DIR      the names in LIST.txt are files under DIR/LIST/ (default: datasets)
  --suitesparse FILE  the SuiteSparse:GraphBLAS library, or "none" (default: libgraphblas.so, if it is installed)
  --most-terms N      skip a product of sparse matrices that has more multiplications (default: no limit)

Example: bench --list configs/samples.txt --benchmark_out=run.json && benchmarks/ratios run.json

)";

struct Settings {
    std::string config = "configs", context, list, datasets = "datasets", suitesparse;
    std::vector<std::string> suites;
    double most_terms = HUGE_VAL;
};

double positive_number(const char *option, const char *text) {
    char *end;
    const double number = std::strtod(text, &end);
    if (*end || !(number > 0)) throw std::invalid_argument(std::string(option) + " needs a number above 0, as in 5e8");
    return number;
}

Settings parse(int argc, char **argv) {
    const option options[] = {
        {"config", required_argument, nullptr, 'c'},     {"context", required_argument, nullptr, 'x'},
        {"suites", required_argument, nullptr, 's'},     {"list", required_argument, nullptr, 'l'},
        {"datasets", required_argument, nullptr, 'd'},   {"suitesparse", required_argument, nullptr, 'g'},
        {"most-terms", required_argument, nullptr, 't'}, {}};
    Settings settings;
    for (int letter; (letter = getopt_long(argc, argv, "", options, nullptr)) != -1;) {
        std::istringstream words(optarg ? optarg : "");
        switch (letter) {
        case 'c': settings.config = words.str(); break;
        case 'x': settings.context = words.str(); break;
        case 'l': settings.list = words.str(); break;
        case 'd': settings.datasets = words.str(); break;
        case 'g': settings.suitesparse = words.str(); break;
        case 't': settings.most_terms = positive_number("--most-terms", words.str().c_str()); break;
        case 's':
            for (std::string suite; std::getline(words, suite, ',');) settings.suites.push_back(suite);
            break;
        default: throw std::invalid_argument("see --help");
        }
    }
    if (optind < argc) throw std::invalid_argument(std::string("unexpected \"") + argv[optind] + "\"; see --help");
    if (settings.context.empty()) settings.context = settings.config + "/Context.txt";
    if (settings.suites.empty())
        std::copy_if(suite_names.begin(), suite_names.end(), std::back_inserter(settings.suites),
                     [&](const std::string &suite) { return settings.list.empty() || takes_any_list(suite); });
    return settings;
}

bool may_be_timed_once(const Case &which) {
    return which.operation == Operation::Graph || which.operation == Operation::Read;
}

// Google Benchmark calls a benchmark several times, and neighbours share data, so the latest of everything is kept.
class Runner {
  public:
    std::vector<std::unique_ptr<Library>> peers, ours;
    double most_terms = HUGE_VAL;
    bool failed = false;

    void measure(benchmark::State &state, Dataset &dataset, const Case &which, Library &library, Timing timing) {
        try {
            load(dataset, which);
            if (terms > most_terms) return state.SkipWithError("skipped: over --most-terms");
            if (&library != current_library) prepare(library);
            if (timing == Timing::Waited)
                time_calls(state, which);
            else
                time_queues(state, timing);
            state.counters["entries/s"] = {work.entries, benchmark::Counter::kIsIterationInvariantRate};
            state.counters["GB/s"] = {work.bytes / 1e9, benchmark::Counter::kIsIterationInvariantRate};
            state.SetLabel(verdict);
        } catch (const std::exception &error) {
            failed = true;
            state.SkipWithError(error.what());
        }
    }

    void finish() { job = nullptr; }

  private:
    // Enough calls for every library to have finished whatever it does once.
    static constexpr int product_warm_up_calls = 20, merge_warm_up_calls = 3;
    // Past the first merge of the edits; and until an algorithm's first and last steps have been fused too.
    static constexpr int editing_warm_up_calls = 200, graph_warm_up_calls = 6;
    // In seconds. A slow referee is warm after this long, whatever the count.
    static constexpr double long_warm_up = 0.1;
    // A peer's algorithm or reader that takes this many seconds gains nothing from a warm-up, and is run only once.
    static constexpr double long_call = 3;
    static constexpr unsigned queued_calls = 50, early_calls = 12;

    Dataset *current_dataset = nullptr;
    const Case *current_case = nullptr;
    Library *current_library = nullptr, *referee = nullptr;
    Problem problem;
    std::optional<Tuples> expected;
    Array<double> roundings;
    std::unique_ptr<Job> job;
    Work work{};
    std::string verdict;
    double first_call = 0; // of the referee
    double terms = 0;      // of a product of sparse matrices

    double timed_call(unsigned queued = 0) {
        const auto start = std::chrono::steady_clock::now();
        queued ? job->run_queued(queued) : job->run();
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    void time_calls(benchmark::State &state, const Case &which) {
        for ([[maybe_unused]] auto iteration : state)
            if (may_be_timed_once(which))
                state.SetIterationTime(first_call > long_call ? first_call : timed_call());
            else
                job->run();
    }

    // It leaves the job as warm as it was.
    void time_queues(benchmark::State &state, Timing timing) {
        const unsigned calls = timing == Timing::Early ? early_calls : queued_calls;
        job->hold_to_general(timing == Timing::General);
        while (state.KeepRunningBatch(calls)) {
            if (timing == Timing::Early) {
                job->forget();
                job->run();
            }
            state.SetIterationTime(timed_call(calls));
        }
        job->hold_to_general(false);
        if (timing == Timing::Early) job->run_queued(product_warm_up_calls);
    }

    // The first call may compile, so its time does not count.
    void warm_up(bool is_slow, bool is_referee) {
        const bool edits = problem.loop == Loop::Inserts || problem.loop == Loop::Removals;
        const int calls = !is_referee && edits                                          ? editing_warm_up_calls
                          : !is_referee && problem.operation == Operation::Graph        ? graph_warm_up_calls
                          : is_slow                                                     ? 1
                          : is_product(problem) || problem.operation == Operation::Loop ? product_warm_up_calls
                                                                                        : merge_warm_up_calls;
        first_call = timed_call();
        double spent = 0;
        for (int call = 1; call < calls && !(is_referee && spent > long_warm_up); call++) spent += timed_call();
    }

    void load(Dataset &dataset, const Case &which) {
        if (&dataset == current_dataset && &which == current_case) return;
        const bool same_answer =
            &dataset == current_dataset && current_case && !which.variant_of.empty() &&
            (which.variant_of == current_case->name || which.variant_of == current_case->variant_of);
        job = nullptr;
        current_case = nullptr;
        current_library = nullptr;
        problem = {};
        if (!same_answer) expected.reset();
        if (current_dataset && current_dataset != &dataset) current_dataset->unload();
        current_dataset = &dataset;
        problem.operation = which.operation;
        which.describe(dataset, problem);
        terms = which.operation == Operation::Mxm && which.form == Form::Plain ? term_count(problem) : 0;
        if (!expected) roundings = line_roundings(problem);
        referee = nullptr;
        for (const auto &peer : peers)
            if (!referee && peer->offers(which.operation, which.form)) referee = peer.get();
        current_case = &which;
    }

    void prepare(Library &library) {
        current_library = nullptr;
        job = nullptr;
        if (!expected && referee && referee != &library) {
            const std::unique_ptr<Job> reference = referee->prepare(problem);
            reference->run();
            expected = reference->result();
        }
        job = library.prepare(problem);
        const bool is_slow = is_transfer(problem) || problem.fresh_products || problem.operation == Operation::Graph;
        warm_up(is_slow, &library == referee);
        if (&library != referee) first_call = 0;
        Tuples result = job->result();
        work = work_of(problem, result.size());
        if (&library == referee) {
            expected = std::move(result);
            verdict = "reference";
        } else if (expected) {
            require_agreement(problem, roundings, result, *expected);
            verdict = "checked against " + referee->name();
        } else {
            verdict = "unchecked: no peer";
        }
        if (problem.operation == Operation::Loop) warm_up(false, &library == referee); // its check may start afresh
        if (!is_slow && first_call < long_warm_up) job->run(); // the check has let the device go idle
        current_library = &library;
    }
};

void find_libraries(const Settings &settings, clgb_Context *contexts, size_t count, Runner &runner) {
    try {
        if (settings.suitesparse != "none")
            runner.peers.push_back(
                suitesparse_library(settings.suitesparse.empty() ? "libgraphblas.so" : settings.suitesparse));
    } catch (const std::runtime_error &error) {
        if (!settings.suitesparse.empty()) throw;
        std::cerr << "running without SuiteSparse:GraphBLAS: " << error.what() << '\n';
    }
#ifdef WITH_CUSPARSE
    for (auto &library : cusparse_libraries()) runner.peers.push_back(std::move(library));
#endif
    runner.peers.push_back(cholmod_library());
    for (auto &library : traversal_libraries(contexts[0])) runner.peers.push_back(std::move(library));
    std::set<std::string> yardsticks;
    for (size_t i = 0; i < count; i++) {
        runner.ours.push_back(clgraphblas_library(contexts[i]));
        std::unique_ptr<Library> copy = copy_library(contexts[i]);
        if (yardsticks.insert(copy->name()).second) runner.ours.push_back(std::move(copy));
    }
}

struct Planned {
    Dataset dataset;
    std::string key;
    std::vector<Case> cases;
    Planned(const std::string &line, const std::string &folder, std::string identity)
        : dataset(line, folder), key(std::move(identity)) {}
};

// Grouped by dataset, so that each is loaded once.
std::list<Planned> plan(const Settings &settings) {
    std::list<Planned> planned;
    for (const std::string &suite : settings.suites) {
        const std::vector<Case> cases = cases_of(suite);
        const std::filesystem::path list =
            settings.list.empty() ? settings.config + "/" + suite + ".txt" : settings.list;
        const std::string folder = settings.datasets / list.stem();
        for (const std::string &line : read_dataset_list(list)) {
            const std::string key = line.find(':') == std::string::npos ? folder + line : line;
            auto entry =
                std::find_if(planned.begin(), planned.end(), [&](const Planned &other) { return other.key == key; });
            if (entry == planned.end()) entry = planned.emplace(entry, line, folder, key);
            entry->cases.insert(entry->cases.end(), cases.begin(), cases.end());
        }
    }
    return planned;
}

void register_case(Runner &runner, Dataset &dataset, const Case &which, Library &library, bool is_ours) {
    if (!library.offers(which.operation, which.form)) return;
    std::string library_name = library.name();
    std::replace(library_name.begin(), library_name.end(), '/', '-');
    for (const Timing timing : which.timings) {
        static const char *const suffixes[] = {"/", "-queued/", "-general/", "-early/"};
        if (timing == Timing::General && !is_ours) continue;
        const std::string name = which.name + suffixes[int(timing)] + dataset.name + "/" + library_name;
        auto *registered = benchmark::RegisterBenchmark(name.c_str(), [&, timing](benchmark::State &state) {
            runner.measure(state, dataset, which, library, timing);
        });
        const bool times_itself = may_be_timed_once(which) || timing != Timing::Waited;
        (times_itself ? registered->UseManualTime() : registered->UseRealTime())->Unit(benchmark::kMicrosecond);
    }
}

bool run(const Settings &settings) {
    clgb_Context *contexts;
    size_t count;
    std::list<Planned> planned = plan(settings);
    check(clgb_Context_read(&contexts, &count, settings.context.c_str()));
    check(GrB_init(GrB_NONBLOCKING));
    check(clgb_Context_use(contexts[0]));
    Runner runner;
    runner.most_terms = settings.most_terms;
    find_libraries(settings, contexts, count, runner);
    for (Planned &entry : planned)
        for (const Case &which : entry.cases)
            for (const auto *group : {&runner.peers, &runner.ours})
                for (const auto &library : *group)
                    if (group == &runner.ours || which.variant_of.empty())
                        register_case(runner, entry.dataset, which, *library, group == &runner.ours);
    benchmark::RunSpecifiedBenchmarks();
    runner.finish();
    clgb_Context_free_all(&contexts, count);
    check(GrB_finalize());
    return !runner.failed;
}

} // namespace

int main(int argc, char **argv) {
    if (argc > 1 && std::string(argv[1]) == "--help") std::cout << usage << std::flush;
    benchmark::Initialize(&argc, argv);
    try {
        return run(parse(argc, argv)) ? 0 : 1;
    } catch (const std::exception &error) {
        std::cerr << "bench: " << error.what() << '\n';
        return dynamic_cast<const std::invalid_argument *>(&error) ? 2 : 1;
    }
}
