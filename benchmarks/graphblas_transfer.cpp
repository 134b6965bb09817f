// The GraphBLAS calls that move entries between the host and a matrix.
#include "graphblas_object.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

namespace {

std::vector<size_t> order_of(const Problem &problem) {
    std::vector<size_t> order(problem.left->size());
    std::iota(order.begin(), order.end(), 0);
    if (problem.shuffled) std::shuffle(order.begin(), order.end(), std::mt19937_64(1));
    return order;
}

Operand reordered(const Problem &problem) {
    const Tuples &A = *problem.left;
    const std::vector<size_t> order = order_of(problem);
    Tuples tuples{
        false, A.nrows, A.ncols, Array<uint64_t>(A.size()), Array<uint64_t>(A.size()), Array<double>(A.size())};
    for_indices(A.size(), [&](size_t k) {
        tuples.rows[k] = A.rows[order[k]];
        tuples.cols[k] = A.cols[order[k]];
        tuples.values[k] = A.values[order[k]];
    });
    return std::make_shared<Tuples>(std::move(tuples));
}

// setElement for each entry, into an empty matrix, and then extractElement for each.
class ElementsJob : public Job {
  public:
    ElementsJob(const Api &library, const Problem &problem)
        : api(library), given(problem.left), order(order_of(problem)), found(given->size()),
          object(api, false, given->nrows, given->ncols) {
        for (const size_t k : order) visits.push_back({given->rows[k], given->cols[k], float(given->values[k])});
    }

    void run() override {
        CALL(GrB_Matrix_clear, object.matrix);
        for (const Visit &visit : visits) api.check(set(object.matrix, visit.value, visit.row, visit.col));
        for (size_t k = 0; k < visits.size(); k++)
            api.check(get(&found[k], object.matrix, visits[k].row, visits[k].col));
    }

    Tuples result() override {
        Tuples tuples = object.tuples();
        for (size_t k = 0; k < order.size(); k++) tuples.values.at(order[k]) = found[k];
        return tuples;
    }

  private:
    struct Visit {
        GrB_Index row, col;
        float value;
    };
    const Api api;
    const Operand given;
    std::vector<size_t> order;
    std::vector<Visit> visits;
    std::vector<float> found;
    Object<float> object;
    decltype(GrB_Matrix_setElement_FP32) *const set = FUNCTION(GrB_Matrix_setElement_FP32);
    decltype(GrB_Matrix_extractElement_FP32) *const get = FUNCTION(GrB_Matrix_extractElement_FP32);
};

// build, or extractTuples into arrays that exist.
class TransferJob : public Job {
  public:
    TransferJob(const Api &library, const Problem &problem)
        : api(library), downloads(problem.operation == Operation::Download),
          given(problem.shuffled ? reordered(problem) : problem.left), values(values_of<float>(*given)),
          object(api, false, given->nrows, given->ncols) {
        object.build(*given, values);
    }

    void run() override {
        if (downloads) {
            object.extract(downloaded, values);
        } else {
            CALL(GrB_Matrix_clear, object.matrix);
            object.build(*given, values);
        }
    }

    Tuples result() override {
        if (!downloads) return object.tuples();
        return {false,
                given->nrows,
                given->ncols,
                converted<uint64_t>(downloaded.rows),
                converted<uint64_t>(downloaded.cols),
                converted<double>(values)};
    }

  private:
    const Api api;
    const bool downloads;
    const Operand given;
    Array<float> values;
    Object<float> object;
    Tuples downloaded;
};

class ReadJob : public Job {
  public:
    explicit ReadJob(Problem given) : problem(std::move(given)) {}
    ReadJob(const ReadJob &) = delete;
    ReadJob &operator=(const ReadJob &) = delete;
    ~ReadJob() override { GrB_Matrix_free(&matrix); }

    void run() override {
        GrB_Matrix_free(&matrix);
        setenv("CLGB_THREADS", std::to_string(problem.threads).c_str(), 1);
        const GrB_Info info = clgb_Matrix_read(&matrix, GrB_FP64, problem.path.c_str());
        unsetenv("CLGB_THREADS");
        check(info);
        check(GrB_Matrix_wait(matrix, GrB_MATERIALIZE));
    }

    Tuples result() override { return take_tuples(std::exchange(matrix, nullptr)); }

  private:
    const Problem problem;
    GrB_Matrix matrix = nullptr;
};

} // namespace

std::unique_ptr<Job> transfer_job(const Api &api, const Problem &problem) {
    if (problem.operation == Operation::Read) return std::make_unique<ReadJob>(problem);
    if (problem.operation == Operation::Elements) return std::make_unique<ElementsJob>(api, problem);
    return std::make_unique<TransferJob>(api, problem);
}
