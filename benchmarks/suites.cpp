#include "suites.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <thread>

const std::vector<std::string> suite_names = {
    "spmv",     "semirings", "coo",       "fresh",  "add",     "mxm",      "masked",   "spmm",     "transpose",
    "frontier", "matrix",    "kronecker", "user",   "build",   "transfer", "elements", "vector",   "small",
    "read",     "graph",     "sources",   "values", "changes", "dense",    "solver",   "searches", "extensions"};

namespace {

using Describe = std::function<void(Dataset &, Problem &)>;

void matrix_alone(Dataset &dataset, Problem &problem) { problem.left = dataset.matrix(); }

void matrix_and_vector(Dataset &dataset, Problem &problem) {
    problem.left = dataset.matrix();
    problem.right =
        random_vector(problem.operation == Operation::Mxv ? problem.left->ncols : problem.left->nrows, 1, 1);
}

void matrix_and_transpose(Dataset &dataset, Problem &problem) {
    problem.left = dataset.matrix();
    problem.right = problem.left->nrows == problem.left->ncols ? dataset.transpose() : problem.left;
}

// A matrix that is not square meets its transpose.
void matrix_twice(Dataset &dataset, Problem &problem) {
    problem.left = dataset.matrix();
    problem.right = problem.left->nrows == problem.left->ncols ? problem.left : dataset.transpose();
}

void matrix_with_itself(Dataset &dataset, Problem &problem) { problem.left = problem.right = dataset.matrix(); }

Describe matrix_and_full(uint64_t ncols) {
    return [=](Dataset &dataset, Problem &problem) {
        problem.left = dataset.matrix();
        problem.right = random_full_matrix(problem.left->ncols, ncols, 1);
    };
}

// Half of the values of each operand are true.
Describe on_semiring(Semiring semiring) {
    return [=](Dataset &dataset, Problem &problem) {
        matrix_and_vector(dataset, problem);
        problem.semiring = semiring;
        if (semiring != Semiring::OrAnd) return;
        for (Operand *operand : {&problem.left, &problem.right})
            *operand = with_values(**operand, [](double value) { return value > 1; });
    };
}

void pattern_and_vector(Dataset &dataset, Problem &problem) {
    matrix_and_vector(dataset, problem);
    problem.left = with_values(*problem.left, [](double) { return 1; });
    problem.pattern = true;
}

// Half of the rows and the same columns, in order.
void half_of_the_lines(Dataset &dataset, Problem &problem) {
    problem.left = dataset.matrix();
    problem.lines = random_vector(std::min(problem.left->nrows, problem.left->ncols), 2, 4)->cols;
}

// Those lines get the mirror image of what they hold.
void half_and_its_transpose(Dataset &dataset, Problem &problem) {
    half_of_the_lines(dataset, problem);
    const Array<uint64_t> &lines = problem.lines;
    const Tuples &T = *dataset.transpose();
    const auto part = std::make_shared<Tuples>(Tuples{false, lines.size(), lines.size(), {}, {}, {}});
    const auto is_listed = [&](uint64_t line) { return line / 2 < lines.size() && lines[line / 2] == line; };
    for (size_t k = 0; k < T.size(); k++)
        if (is_listed(T.rows[k]) && is_listed(T.cols[k])) part->append(T.rows[k] / 2, T.cols[k] / 2, T.values[k]);
    problem.right = part;
}

// C<L> = L * L', which counts triangles.
void lower_triangle(Dataset &dataset, Problem &problem) {
    const Tuples &A = *dataset.matrix();
    const auto L = std::make_shared<Tuples>(Tuples{false, A.nrows, A.nrows, {}, {}, {}});
    for (size_t k = 0; k < A.size(); k++)
        if (A.cols[k] < A.rows[k]) L->append(A.rows[k], A.cols[k], A.values[k]);
    problem.left = problem.right = problem.mask = L;
}

void two_vectors(Problem &problem, uint64_t entries, uint64_t spacing) {
    problem.left = random_vector(entries * spacing, spacing, 1);
    problem.right = random_vector(entries * spacing, spacing, 2);
    problem.keep_sparse = spacing > 1;
}

// With a spacing of 4, a quarter of each vector's entries meet one of the other's.
Describe long_vectors(uint64_t spacing) {
    return [=](Dataset &dataset, Problem &problem) { two_vectors(problem, dataset.entry_count(), spacing); };
}

Describe long_vector(uint64_t spacing) {
    return [=](Dataset &dataset, Problem &problem) {
        problem.left = random_vector(dataset.entry_count() * spacing, spacing, 1);
        problem.keep_sparse = spacing > 1;
    };
}

Describe short_vectors(uint64_t spacing) {
    return [=](Dataset &dataset, Problem &problem) { two_vectors(problem, dataset.matrix()->nrows, spacing); };
}

Describe with(const Describe &base, bool Problem::*option) {
    return [=](Dataset &dataset, Problem &problem) {
        base(dataset, problem);
        problem.*option = true;
    };
}

Describe masked(const Describe &base) {
    return [=](Dataset &dataset, Problem &problem) {
        base(dataset, problem);
        problem.mask = problem.right->is_vector ? random_vector(problem.left->nrows, 2, 3) : problem.left;
    };
}

// Shows what the library's own preprocessing costs: the plan comes with the first product, the SELL form with the 17th.
Describe first_products(unsigned count) {
    return [=](Dataset &dataset, Problem &problem) {
        matrix_and_vector(dataset, problem);
        problem.fresh_products = count;
    };
}

Case in_every_timing(const std::string &name, const Describe &describe) {
    return {name,        Operation::Mxv,
            Form::Plain, describe,
            "",          {Timing::Waited, Timing::Queued, Timing::General, Timing::Early}};
}

std::vector<Case> small_cases() {
    return {
        {"small-mxv", Operation::Mxv, Form::Plain, matrix_and_vector},
        {"small-vxm", Operation::Vxm, Form::Other, matrix_and_vector},
        {"small-mxv-masked", Operation::Mxv, Form::Other, masked(matrix_and_vector)},
        {"small-mxv-accum", Operation::Mxv, Form::Other, with(matrix_and_vector, &Problem::accumulate)},
        {"small-add-full-vectors", Operation::Add, Form::Other, short_vectors(1)},
        {"small-add-sparse-vectors", Operation::Add, Form::Other, short_vectors(4)},
        {"small-map2-full-vectors", Operation::Map2, Form::Other, short_vectors(1)},
        {"small-map2-sparse-vectors", Operation::Map2, Form::Other, short_vectors(4)},
        {"small-add", Operation::Add, Form::Plain, matrix_and_transpose},
        {"small-mult", Operation::Mult, Form::Other, matrix_and_transpose},
        {"small-map2", Operation::Map2, Form::Plain, matrix_and_transpose},
        {"small-add-masked-accum", Operation::Add, Form::Other,
         with(masked(matrix_and_transpose), &Problem::accumulate)},
    };
}

// A step of a search that has visited half of the vertices.
Describe frontier_step(uint64_t spacing, Direction direction) {
    return [=](Dataset &dataset, Problem &problem) {
        const Operand A = problem.left = dataset.matrix();
        problem.right = random_vector(A->nrows, std::min(spacing, A->nrows), 1);
        problem.mask = random_vector(A->ncols, 2, 3);
        problem.complement = true;
        problem.direction = direction;
    };
}

std::vector<Case> frontier_cases() {
    std::vector<Case> cases;
    for (const uint64_t spacing : {100000U, 10000U, 1000U, 100U, 10U, 2U}) {
        const std::string name = "frontier-1-in-" + std::to_string(spacing);
        cases.push_back({name, Operation::Vxm, Form::Other, frontier_step(spacing, Direction::Chosen)});
        cases.push_back({name + "-push", Operation::Vxm, Form::Other, frontier_step(spacing, Direction::Push), name});
        cases.push_back({name + "-pull", Operation::Vxm, Form::Other, frontier_step(spacing, Direction::Pull), name});
    }
    return cases;
}

std::vector<Case> read_cases() {
    std::vector<Case> cases;
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    for (unsigned doubling = 1; doubling < 2 * cores; doubling *= 2) {
        const unsigned threads = std::min(doubling, cores);
        cases.push_back({"read-threads-" + std::to_string(threads), Operation::Read, Form::Plain,
                         [=](Dataset &dataset, Problem &problem) {
                             problem.path = dataset.file();
                             problem.threads = threads;
                             problem.fp64 = true;
                         },
                         threads == 1 ? "" : "read-threads-1"});
    }
    return cases;
}

// Shortest paths take the weights' sizes, since a file may have negative values.
Case graph_case(const std::string &name, Algorithm algorithm, size_t sources = 0) {
    return {name, Operation::Graph, Form::Other, [=](Dataset &dataset, Problem &problem) {
                problem.left = dataset.matrix();
                problem.algorithm = algorithm;
                problem.fp64 = true;
                if (sources) problem.lines = random_sources(*problem.left, sources);
                if (algorithm == Algorithm::Sssp)
                    problem.left = with_values(*problem.left, [](double value) { return std::abs(value); });
            }};
}

Case loop_case(const std::string &name, Loop loop, Form form = Form::Other, bool from_the_left = false) {
    return {name, Operation::Loop, form, [=](Dataset &dataset, Problem &problem) {
                problem.left = dataset.matrix();
                problem.loop = loop;
                problem.from_the_left = from_the_left;
            }};
}

std::vector<Case> values_cases() {
    return {{"copy", Operation::Copy, Form::Plain,
             [](Dataset &dataset, Problem &problem) {
                 problem.copy_bytes = (dataset.matrix()->size() + 4) * sizeof(float);
             }},
            loop_case("values-apply", Loop::Apply, Form::Plain),
            loop_case("values-scale-rows", Loop::Scale, Form::Other, true),
            loop_case("values-scale-columns", Loop::Scale),
            loop_case("values-add", Loop::Add),
            loop_case("values-unchanged-mxv", Loop::Product),
            loop_case("values-apply-and-mxv", Loop::ApplyAndProduct, Form::Plain)};
}

std::vector<Case> changes_cases() {
    std::vector<Case> cases;
    for (const std::string product : {"mxv", "vxm"})
        for (const auto &[name, loop] :
             {std::pair{"none", Loop::Product}, {"inserts", Loop::Inserts}, {"removals", Loop::Removals}})
            cases.push_back(loop_case("changes-" + product + "-" + name, loop, Form::Other, product == "vxm"));
    return cases;
}

std::vector<Case> dense_cases() {
    std::vector<Case> cases = {{"copy", Operation::Copy, Form::Plain, [](Dataset &dataset, Problem &problem) {
                                    problem.copy_bytes = dataset.entry_count() * basis_lines * sizeof(float);
                                }}};
    for (const bool tall : {false, true})
        for (const std::string call : {"mxv", "vxm", "add", "line"})
            cases.push_back({(tall ? "dense-tall-" : "dense-wide-") + call, Operation::Loop, Form::Plain,
                             [=](Dataset &dataset, Problem &problem) {
                                 problem.loop = call == "add" ? Loop::Add : call == "line" ? Loop::Line : Loop::Product;
                                 problem.length = dataset.entry_count();
                                 problem.from_the_left = call == "vxm";
                                 problem.tall = tall;
                                 problem.fp64 = true;
                             }});
    return cases;
}

// A symmetric pattern gets the values of its graph's Laplacian, with a little more on the diagonal.
void positive_definite(Dataset &dataset, Problem &problem) {
    const Tuples &A = *dataset.matrix();
    const auto S = std::make_shared<Tuples>(Tuples{false, A.nrows, A.nrows, {}, {}, {}});
    for (uint64_t row = 0, k = 0; row < A.nrows; row++) {
        uint64_t end = k;
        while (end < A.size() && A.rows[end] == row) end++;
        const double diagonal = double(end - k) + 0.01 * double(1 + row % 7);
        for (; k < end && A.cols[k] < row; k++) S->append(row, A.cols[k], -1);
        S->append(row, row, diagonal);
        for (; k < end; k++)
            if (A.cols[k] > row && A.cols[k] < A.nrows) S->append(row, A.cols[k], -1);
    }
    problem.left = S;
    problem.loop = Loop::ConjugateGradients;
    problem.fp64 = true;
}

// With whole weights from 1 to 255, which every library adds exactly.
Case search_case(const std::string &name, Algorithm algorithm) {
    return {name, Operation::Graph, Form::Plain, [=](Dataset &dataset, Problem &problem) {
                problem.left = with_values(*dataset.matrix(), [](double value) {
                    return 1 + std::floor(std::fmod(std::abs(value), 1) * 255);
                });
                problem.algorithm = algorithm;
                problem.fp64 = true;
                problem.lines = random_sources(*problem.left, 1);
            }};
}

std::vector<Case> extension_cases() {
    std::vector<Case> cases;
    for (const auto &[name, extension] : {std::pair{"subassign", Extension::Subassign},
                                          {"sort", Extension::Sort},
                                          {"top-k", Extension::TopK},
                                          {"split", Extension::Split},
                                          {"concat", Extension::Concat},
                                          {"reshape", Extension::Reshape},
                                          {"diagonal", Extension::Diagonal},
                                          {"old-select", Extension::Select},
                                          {"unpack-and-pack", Extension::Repack}})
        cases.push_back(
            {name, Operation::Extension, Form::Other, [which = extension](Dataset &dataset, Problem &problem) {
                 (which == Extension::Subassign ? half_and_its_transpose : matrix_alone)(dataset, problem);
                 problem.extension = which;
             }});
    return cases;
}

} // namespace

std::vector<Case> cases_of(const std::string &suite) {
    if (suite == "spmv")
        return {in_every_timing("mxv-fp32", matrix_and_vector),
                in_every_timing("mxv-fp64", with(matrix_and_vector, &Problem::fp64))};
    if (suite == "semirings")
        return {{"mxv-min-plus", Operation::Mxv, Form::Other, on_semiring(Semiring::MinPlus)},
                {"mxv-or-and", Operation::Mxv, Form::Other, on_semiring(Semiring::OrAnd)},
                {"mxv-pattern", Operation::Mxv, Form::Other, pattern_and_vector}};
    if (suite == "coo") return {{"mxv-coo", Operation::Mxv, Form::Coo, with(matrix_and_vector, &Problem::coo)}};
    if (suite == "spmm")
        return {{"mxm-32-columns", Operation::Mxm, Form::FullOperand, matrix_and_full(32)},
                {"mxm-128-columns", Operation::Mxm, Form::FullOperand, matrix_and_full(128)}};
    if (suite == "matrix")
        return {{"select-by-value", Operation::Select, Form::Other, matrix_alone},
                {"select-triangle", Operation::Select, Form::Other, with(matrix_alone, &Problem::triangle)},
                {"reduce-all", Operation::Reduce, Form::Other, matrix_alone},
                {"reduce-rows", Operation::ReduceRows, Form::Other, matrix_alone},
                {"extract", Operation::Extract, Form::Other, half_of_the_lines},
                {"assign", Operation::Assign, Form::Other, half_and_its_transpose}};
    if (suite == "kronecker") return {{"kronecker", Operation::Kronecker, Form::Other, matrix_with_itself}};
    if (suite == "build")
        return {{"build-unsorted", Operation::Upload, Form::Other, with(matrix_alone, &Problem::shuffled)}};
    if (suite == "fresh")
        return {{"fresh-1-product", Operation::Mxv, Form::Other, first_products(1)},
                {"fresh-16-products", Operation::Mxv, Form::Other, first_products(16)},
                {"fresh-17-products", Operation::Mxv, Form::Other, first_products(17)}};
    if (suite == "add")
        return {{"add", Operation::Add, Form::Plain, matrix_and_transpose},
                {"map2", Operation::Map2, Form::Plain, matrix_and_transpose}};
    if (suite == "mxm")
        return {{"mxm-fp32", Operation::Mxm, Form::Plain, matrix_twice},
                {"mxm-fp64", Operation::Mxm, Form::Plain, with(matrix_twice, &Problem::fp64)}};
    if (suite == "masked") return {{"mxm-masked", Operation::Mxm, Form::Other, lower_triangle}};
    if (suite == "transpose") return {{"transpose", Operation::Transpose, Form::Plain, matrix_alone}};
    if (suite == "user")
        return {{"mxv-fp32-user", Operation::Mxv, Form::Other, with(matrix_and_vector, &Problem::user_operators)},
                {"add-user", Operation::Add, Form::Other, with(matrix_and_transpose, &Problem::user_operators)}};
    if (suite == "transfer")
        return {{"upload", Operation::Upload, Form::Plain, matrix_alone},
                {"download", Operation::Download, Form::Plain, matrix_alone}};
    if (suite == "elements")
        return {{"elements-in-order", Operation::Elements, Form::Other, matrix_alone},
                {"elements-shuffled", Operation::Elements, Form::Other, with(matrix_alone, &Problem::shuffled)}};
    if (suite == "vector")
        return {
            {"copy", Operation::Copy, Form::Plain,
             [](Dataset &dataset, Problem &problem) { problem.copy_bytes = dataset.entry_count() * sizeof(double); }},
            {"add-full-vectors", Operation::Add, Form::Other, long_vectors(1)},
            {"map2-full-vectors", Operation::Map2, Form::Other, long_vectors(1)},
            {"map2-sparse-vectors", Operation::Map2, Form::Other, long_vectors(4)},
            {"apply-full-vector", Operation::Apply, Form::Other, long_vector(1)},
            {"reduce-full-vector", Operation::Reduce, Form::Other, long_vector(1)},
            {"select-full-vector", Operation::Select, Form::Other, long_vector(1)},
            {"select-sparse-vector", Operation::Select, Form::Other, long_vector(4)}};
    if (suite == "frontier") return frontier_cases();
    if (suite == "graph")
        return {graph_case("bfs", Algorithm::Bfs, 1),
                graph_case("sssp", Algorithm::Sssp, 1),
                graph_case("pagerank", Algorithm::Pagerank),
                graph_case("wcc", Algorithm::Wcc),
                graph_case("triangles", Algorithm::Triangles),
                graph_case("lcc", Algorithm::Lcc),
                graph_case("cdlp", Algorithm::Cdlp)};
    if (suite == "sources") return {graph_case("bfs-16-sources", Algorithm::Bfs, 16)};
    if (suite == "values") return values_cases();
    if (suite == "changes") return changes_cases();
    if (suite == "dense") return dense_cases();
    if (suite == "solver") return {{"cg-20-iterations", Operation::Loop, Form::Plain, positive_definite}};
    if (suite == "searches")
        return {search_case("search-bfs", Algorithm::Bfs), search_case("search-sssp", Algorithm::Sssp)};
    if (suite == "extensions") return extension_cases();
    if (suite == "small") return small_cases();
    if (suite == "read") return read_cases();
    throw std::invalid_argument("there is no suite \"" + suite + "\"; see --help");
}
