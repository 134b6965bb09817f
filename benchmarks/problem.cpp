#include "problem.h"

#include <cfloat>
#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace {

constexpr double index_bytes = 4;
constexpr double roundings_in_an_algorithm = 1e5; // too few to hide a difference between whole numbers below 2^35

double stored_bytes(const Problem &problem, const Tuples &like, size_t entries) {
    const bool full = like.is_vector && entries == like.ncols;
    return double(entries) * (double(problem.value_size()) + (full ? 0 : index_bytes)) +
           (like.is_vector ? 0 : double(like.nrows) * index_bytes);
}

// For each inner index of a product, the largest size of a value that it picks from the second operand.
Array<double> largest_factors(const Problem &problem, uint64_t count) {
    Array<double> largest(count, problem.right ? 0 : 1);
    if (!problem.right) return largest;
    const Tuples &B = *problem.right;
    const bool by_transpose = !B.is_vector && problem.mask;
    const Array<uint64_t> &inner = B.is_vector || by_transpose ? B.cols : B.rows;
    for_keys(inner, !by_transpose, count,
             [&](size_t k) { largest[inner[k]] = std::max(largest[inner[k]], std::abs(B.values[k])); });
    return largest;
}

// A solver feeds each rounding back in.
double roundings_in_a_step(const Problem &problem) {
    return problem.loop == Loop::ConjugateGradients ? 1e9 : problem.fp64 ? roundings_in_an_algorithm : 1e3;
}

Work work_of_loop(const Problem &problem) {
    const double value = double(problem.value_size());
    const double entries = double(problem.left ? problem.left->size() : problem.length * basis_lines);
    const double product = problem.left ? stored_bytes(problem, *problem.left, problem.left->size()) +
                                              double(problem.left->nrows + problem.left->ncols) * value
                                        : (entries + double(problem.length)) * value;
    switch (problem.loop) {
    case Loop::Apply: return {entries, 2 * entries * value};
    case Loop::ApplyAndProduct: return {entries, 2 * entries * value + product};
    case Loop::Scale:
        return {entries, entries * 2 * value + double(problem.left->nrows) * value +
                             (problem.from_the_left ? double(problem.left->nrows) : entries) * index_bytes};
    case Loop::Add: return {entries, 3 * entries * value};
    case Loop::ConjugateGradients:
        return {solver_iterations * entries, solver_iterations * (product + 9 * double(problem.left->nrows) * value)};
    case Loop::Line: return {double(problem.length), 4 * double(problem.length) * value};
    default: return {entries, product};
    }
}

} // namespace

double term_count(const Problem &problem) {
    const Tuples &B = *problem.right;
    Array<uint32_t> lengths(B.nrows, 0);
    for_keys(B.rows, true, B.nrows, [&](size_t k) { lengths[B.rows[k]]++; });
    double terms = 0;
    for (const uint64_t inner : problem.left->cols) terms += lengths[inner];
    return terms;
}

Work work_of(const Problem &problem, size_t result_size) {
    if (problem.operation == Operation::Copy) return {double(result_size), 2 * double(problem.copy_bytes)};
    if (problem.operation == Operation::Loop) return work_of_loop(problem);
    if (problem.operation == Operation::Read)
        return {double(result_size), double(std::filesystem::file_size(problem.path))};
    const Tuples &left = *problem.left;
    const double entries = double(left.size());
    const double value_bytes = entries * double(problem.value_size());
    if (problem.operation == Operation::Graph) {
        const double runs = double(std::max<size_t>(problem.lines.size(), 1));
        return {runs * entries, runs * (stored_bytes(problem, left, left.size()) - value_bytes)};
    }
    if (problem.operation == Operation::Extension && problem.extension == Extension::Repack) // over the bus, both ways
        return {entries, 2 * (value_bytes + (entries + double(left.nrows)) * sizeof(uint64_t))};
    if (problem.operation == Operation::Apply) return {entries, 2 * value_bytes}; // the pattern can be shared
    if (problem.operation == Operation::Transpose) return {entries, 2 * stored_bytes(problem, left, left.size())};
    if (problem.operation == Operation::Reduce) return {entries, value_bytes};
    if (problem.operation == Operation::ReduceRows)
        return {entries, value_bytes + double(left.nrows) * index_bytes + double(result_size * problem.value_size())};
    if (problem.operation == Operation::Select && left.is_vector && left.size() == left.ncols)
        return {entries, value_bytes + entries}; // and here the values
    if (problem.operation == Operation::Select || problem.operation == Operation::Extract ||
        problem.operation == Operation::Extension)
        return {entries, stored_bytes(problem, left, left.size()) + stored_bytes(problem, left, result_size)};
    if (!problem.right) return {entries, entries * double(2 * sizeof(uint64_t) + problem.value_size())};
    const double inputs = stored_bytes(problem, left, left.size()) - (problem.pattern ? value_bytes : 0) +
                          stored_bytes(problem, *problem.right, problem.right->size());
    const double calls = std::max(1U, problem.fresh_products);
    if (is_product(problem)) return {calls * entries, calls * (inputs + double(result_size * problem.value_size()))};
    return {entries + double(problem.right->size()), inputs + stored_bytes(problem, left, result_size)};
}

// A sum of n products, in any order, is within n * epsilon * (the sum of their sizes) of the true one.
Array<double> line_roundings(const Problem &problem) {
    if (!is_product(problem) && problem.operation != Operation::ReduceRows && problem.operation != Operation::Mxm)
        return {};
    const Tuples &A = *problem.left;
    const bool by_column = problem.operation == Operation::Vxm;
    const Array<uint64_t> &outer = by_column ? A.cols : A.rows;
    const Array<uint64_t> &inner = by_column ? A.rows : A.cols;
    const Array<double> factors = largest_factors(problem, by_column ? A.nrows : A.ncols);
    Array<double> sizes(by_column ? A.ncols : A.nrows, 0);
    Array<uint32_t> terms(sizes.size(), 0);
    for_keys(outer, !by_column, sizes.size(), [&](size_t k) {
        if (factors[inner[k]] == 0) return;
        sizes[outer[k]] += std::abs(A.values[k]) * factors[inner[k]];
        terms[outer[k]]++;
    });
    return array_of<double>(sizes.size(), [&](size_t line) { return sizes[line] * (terms[line] + 2); });
}

void require_agreement(const Problem &problem, const Array<double> &of_lines, const Tuples &got,
                       const Tuples &expected) {
    if (got.size() != expected.size())
        throw std::runtime_error("wrong result: " + std::to_string(got.size()) + " entries, where the peer has " +
                                 std::to_string(expected.size()));
    // The roundings of a long sum of positive values add up as a random walk.
    const double roundings = problem.operation == Operation::Graph    ? roundings_in_an_algorithm
                             : problem.operation == Operation::Loop   ? roundings_in_a_step(problem)
                             : problem.operation == Operation::Reduce ? std::sqrt(double(problem.left->size()))
                                                                      : 1;
    const double epsilon =
        problem.semiring == Semiring::PlusTimes ? roundings * (problem.fp64 ? DBL_EPSILON : FLT_EPSILON) : 0;
    for_indices(got.size(), [&](size_t k) {
        const double value = got.values[k];
        const double wanted = expected.values[k];
        const uint64_t line = expected.is_vector ? expected.cols[k] : expected.rows[k];
        const double bound = epsilon * (of_lines.empty() ? std::abs(wanted) : of_lines[line]);
        const bool close =
            value == wanted || std::abs(value - wanted) <= bound || (std::isnan(value) && std::isnan(wanted));
        if (got.row(k) != expected.row(k) || got.cols[k] != expected.cols[k] || !close)
            throw std::runtime_error("wrong result at entry " + std::to_string(k) + ": " + std::to_string(value) +
                                     ", where the peer has " + std::to_string(wanted));
    });
}
