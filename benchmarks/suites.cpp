#include "suites.h"

#include <algorithm>
#include <stdexcept>
#include <thread>

const std::vector<std::string> suite_names = {"spmv",      "fresh",    "add",  "mxm",      "masked",
                                              "transpose", "frontier", "user", "transfer", "elements",
                                              "vector",    "small",    "read"};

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

// C<L> = L * L', which counts triangles.
void lower_triangle(Dataset &dataset, Problem &problem) {
    const Tuples &A = *dataset.matrix();
    const auto L = std::make_shared<Tuples>(Tuples{false, A.nrows, A.nrows, {}, {}, {}});
    for (size_t k = 0; k < A.size(); k++) {
        if (A.cols[k] >= A.rows[k]) continue;
        L->rows.push_back(A.rows[k]);
        L->cols.push_back(A.cols[k]);
        L->values.push_back(A.values[k]);
    }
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

// Shows what the library's own preprocessing costs: the plan comes with the first product, the slices with the 17th.
Describe first_products(unsigned count) {
    return [=](Dataset &dataset, Problem &problem) {
        matrix_and_vector(dataset, problem);
        problem.fresh_products = count;
    };
}

std::vector<Case> small_cases() {
    return {
        {"small-mxv", Operation::Mxv, true, matrix_and_vector},
        {"small-vxm", Operation::Vxm, false, matrix_and_vector},
        {"small-mxv-masked", Operation::Mxv, false, masked(matrix_and_vector)},
        {"small-mxv-accum", Operation::Mxv, false, with(matrix_and_vector, &Problem::accumulate)},
        {"small-add-full-vectors", Operation::Add, false, short_vectors(1)},
        {"small-add-sparse-vectors", Operation::Add, false, short_vectors(4)},
        {"small-map2-full-vectors", Operation::Map2, false, short_vectors(1)},
        {"small-map2-sparse-vectors", Operation::Map2, false, short_vectors(4)},
        {"small-add", Operation::Add, true, matrix_and_transpose},
        {"small-mult", Operation::Mult, false, matrix_and_transpose},
        {"small-map2", Operation::Map2, true, matrix_and_transpose},
        {"small-add-masked-accum", Operation::Add, false, with(masked(matrix_and_transpose), &Problem::accumulate)},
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
        cases.push_back({name, Operation::Vxm, false, frontier_step(spacing, Direction::Chosen)});
        cases.push_back({name + "-push", Operation::Vxm, false, frontier_step(spacing, Direction::Push)});
        cases.push_back({name + "-pull", Operation::Vxm, false, frontier_step(spacing, Direction::Pull)});
    }
    return cases;
}

std::vector<Case> read_cases() {
    std::vector<Case> cases;
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    for (unsigned doubling = 1; doubling < 2 * cores; doubling *= 2) {
        const unsigned threads = std::min(doubling, cores);
        cases.push_back({"read-threads-" + std::to_string(threads), Operation::Read, threads == 1,
                         [=](Dataset &dataset, Problem &problem) {
                             problem.path = dataset.file();
                             problem.threads = threads;
                             problem.fp64 = true;
                         }});
    }
    return cases;
}

} // namespace

std::vector<Case> cases_of(const std::string &suite) {
    if (suite == "spmv")
        return {{"mxv-fp32", Operation::Mxv, true, matrix_and_vector},
                {"mxv-fp64", Operation::Mxv, true, with(matrix_and_vector, &Problem::fp64)}};
    if (suite == "fresh")
        return {{"fresh-1-product", Operation::Mxv, false, first_products(1)},
                {"fresh-16-products", Operation::Mxv, false, first_products(16)},
                {"fresh-17-products", Operation::Mxv, false, first_products(17)}};
    if (suite == "add")
        return {{"add", Operation::Add, true, matrix_and_transpose},
                {"map2", Operation::Map2, true, matrix_and_transpose}};
    if (suite == "mxm")
        return {{"mxm-fp32", Operation::Mxm, true, matrix_twice},
                {"mxm-fp64", Operation::Mxm, true, with(matrix_twice, &Problem::fp64)}};
    if (suite == "masked") return {{"mxm-masked", Operation::Mxm, false, lower_triangle}};
    if (suite == "transpose") return {{"transpose", Operation::Transpose, true, matrix_alone}};
    if (suite == "user")
        return {{"mxv-fp32-user", Operation::Mxv, false, with(matrix_and_vector, &Problem::user_operators)},
                {"add-user", Operation::Add, false, with(matrix_and_transpose, &Problem::user_operators)}};
    if (suite == "transfer")
        return {{"upload", Operation::Upload, true, matrix_alone},
                {"download", Operation::Download, true, matrix_alone}};
    if (suite == "elements")
        return {{"elements-in-order", Operation::Elements, false, matrix_alone},
                {"elements-shuffled", Operation::Elements, false, with(matrix_alone, &Problem::shuffled)}};
    if (suite == "vector")
        return {
            {"copy", Operation::Copy, true,
             [](Dataset &dataset, Problem &problem) { problem.copy_bytes = dataset.entry_count() * sizeof(double); }},
            {"map2-full-vectors", Operation::Map2, false, long_vectors(1)},
            {"map2-sparse-vectors", Operation::Map2, false, long_vectors(4)},
            {"apply-full-vector", Operation::Apply, false, long_vector(1)},
            {"reduce-full-vector", Operation::Reduce, false, long_vector(1)},
            {"select-full-vector", Operation::Select, false, long_vector(1)},
            {"select-sparse-vector", Operation::Select, false, long_vector(4)}};
    if (suite == "frontier") return frontier_cases();
    if (suite == "small") return small_cases();
    if (suite == "read") return read_cases();
    throw std::invalid_argument("there is no suite \"" + suite + "\"; see --help");
}
