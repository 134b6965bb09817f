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

// A sum of n products, in any order, is within n * epsilon * (the sum of their sizes) of the true one.
std::vector<double> product_error_bounds(const Problem &problem, double epsilon) {
    const Tuples &A = *problem.left;
    const bool by_column = problem.operation == Operation::Vxm;
    std::vector<double> x(by_column ? A.nrows : A.ncols, problem.right ? 0 : 1);
    for (size_t k = 0; problem.right && k < problem.right->size(); k++)
        x[problem.right->cols[k]] = problem.right->values[k];
    std::vector<double> bounds(by_column ? A.ncols : A.nrows);
    std::vector<uint32_t> terms(bounds.size());
    for (size_t k = 0; k < A.size(); k++) {
        const uint64_t i = by_column ? A.cols[k] : A.rows[k];
        bounds[i] += std::abs(A.values[k] * x[by_column ? A.rows[k] : A.cols[k]]);
        terms[i]++;
    }
    for (size_t i = 0; i < bounds.size(); i++) bounds[i] *= (terms[i] + 2) * epsilon;
    return bounds;
}

// The same for a product of matrices, where the norms of a row and a column bound the sum of the sizes.
class MatrixProductBounds {
  public:
    explicit MatrixProductBounds(const Problem &problem)
        : terms(problem.left->nrows), row_squares(terms.size()),
          col_squares(problem.mask ? problem.right->nrows : problem.right->ncols) {
        const Tuples &A = *problem.left;
        const Tuples &B = *problem.right;
        for (size_t k = 0; k < A.size(); k++) {
            terms[A.rows[k]]++;
            row_squares[A.rows[k]] += A.values[k] * A.values[k];
        }
        for (size_t k = 0; k < B.size(); k++)
            col_squares[problem.mask ? B.rows[k] : B.cols[k]] += B.values[k] * B.values[k];
    }

    double roundings_at(uint64_t row, uint64_t col) const {
        return (terms[row] + 2) * std::sqrt(row_squares[row] * col_squares[col]);
    }

  private:
    std::vector<double> terms, row_squares, col_squares;
};

} // namespace

Work work_of(const Problem &problem, size_t result_size) {
    if (problem.operation == Operation::Copy) return {double(result_size), 2 * double(problem.copy_bytes)};
    if (problem.operation == Operation::Read)
        return {double(result_size), double(std::filesystem::file_size(problem.path))};
    const Tuples &left = *problem.left;
    const double entries = double(left.size());
    const double value_bytes = entries * double(problem.value_size());
    if (problem.operation == Operation::Graph) {
        const double runs = double(std::max<size_t>(problem.lines.size(), 1));
        return {runs * entries, runs * (stored_bytes(problem, left, left.size()) - value_bytes)};
    }
    if (problem.operation == Operation::Apply) return {entries, 2 * value_bytes}; // the pattern can be shared
    if (problem.operation == Operation::Transpose) return {entries, 2 * stored_bytes(problem, left, left.size())};
    if (problem.operation == Operation::Reduce) return {entries, value_bytes};
    if (problem.operation == Operation::ReduceRows)
        return {entries, value_bytes + double(left.nrows) * index_bytes + double(result_size * problem.value_size())};
    if (problem.operation == Operation::Select && left.is_vector && left.size() == left.ncols)
        return {entries, value_bytes + entries}; // and here the values
    if (problem.operation == Operation::Select || problem.operation == Operation::Extract)
        return {entries, stored_bytes(problem, left, left.size()) + stored_bytes(problem, left, result_size)};
    if (!problem.right) return {entries, entries * double(2 * sizeof(uint64_t) + problem.value_size())};
    const double inputs = stored_bytes(problem, left, left.size()) - (problem.pattern ? value_bytes : 0) +
                          stored_bytes(problem, *problem.right, problem.right->size());
    const double calls = std::max(1U, problem.fresh_products);
    if (is_product(problem)) return {calls * entries, calls * (inputs + double(result_size * problem.value_size()))};
    return {entries + double(problem.right->size()), inputs + stored_bytes(problem, left, result_size)};
}

void require_agreement(const Problem &problem, const Tuples &got, const Tuples &expected) {
    if (got.size() != expected.size())
        throw std::runtime_error("wrong result: " + std::to_string(got.size()) + " entries, where the peer has " +
                                 std::to_string(expected.size()));
    // The roundings of a long sum of positive values add up as a random walk.
    const double roundings = problem.operation == Operation::Graph    ? roundings_in_an_algorithm
                             : problem.operation == Operation::Reduce ? std::sqrt(double(problem.left->size()))
                                                                      : 1;
    const double epsilon =
        problem.semiring == Semiring::PlusTimes ? roundings * (problem.fp64 ? DBL_EPSILON : FLT_EPSILON) : 0;
    const bool sums_rows = is_product(problem) || problem.operation == Operation::ReduceRows;
    const std::vector<double> bounds = sums_rows ? product_error_bounds(problem, epsilon) : std::vector<double>();
    const auto of_matrices =
        problem.operation == Operation::Mxm ? std::make_unique<MatrixProductBounds>(problem) : nullptr;
    for (size_t k = 0; k < got.size(); k++) {
        const double value = got.values[k];
        const double wanted = expected.values[k];
        const double bound = of_matrices      ? epsilon * of_matrices->roundings_at(expected.rows[k], expected.cols[k])
                             : bounds.empty() ? epsilon * std::abs(wanted)
                                              : bounds[expected.cols[k]];
        const bool close =
            value == wanted || std::abs(value - wanted) <= bound || (std::isnan(value) && std::isnan(wanted));
        if (got.row(k) != expected.row(k) || got.cols[k] != expected.cols[k] || !close)
            throw std::runtime_error("wrong result at entry " + std::to_string(k) + ": " + std::to_string(value) +
                                     ", where the peer has " + std::to_string(wanted));
    }
}
