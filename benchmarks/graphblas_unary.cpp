// The GraphBLAS calls that take one operand, in FP32.
#include "graphblas_object.h"

namespace {

Tuples output_shape(const Problem &problem) {
    const Tuples &A = *problem.left;
    switch (problem.operation) {
    case Operation::ReduceRows: return {true, 1, A.nrows, {}, {}, {}};
    case Operation::Transpose: return {false, A.ncols, A.nrows, {}, {}, {}};
    case Operation::Extract: return {false, problem.lines.size(), problem.lines.size(), {}, {}, {}};
    default: return {A.is_vector, A.nrows, A.ncols, {}, {}, {}};
    }
}

// Apply takes reciprocals, Select the values above 1 or the lower triangle, and the reductions add.
class UnaryJob : public Job {
  public:
    UnaryJob(const Api &library, const Problem &given, const Tuples &operand, const Tuples &shape)
        : api(library), problem(given), input(api, operand.is_vector, operand.nrows, operand.ncols),
          output(api, shape.is_vector, shape.nrows, shape.ncols) {
        for (const GrB_Vector vector : {input.vector, output.vector})
            if (problem.keep_sparse && api.is_ours) check(clgb_Vector_set_format(vector, CLGB_SPARSE));
        input.build(operand, values_of<float>(operand));
        if (problem.operation == Operation::Assign) output.build(*problem.left, values_of<float>(*problem.left));
    }

    void run() override {
        if (problem.operation == Operation::Transpose && api.is_ours) forget_caches(input.matrix);
        api.check(input.vector ? call_for_vector(input.vector) : call_for_matrix(input.matrix));
        if (problem.operation != Operation::Reduce) output.wait();
    }

    Tuples result() override {
        return problem.operation == Operation::Reduce ? Tuples{true, 1, 1, {}, {0}, {sum}} : output.tuples();
    }

  private:
    const Api api;
    const Problem problem;
    Object<float> input, output;
    float sum = 0;
    const GrB_Index *const lines = problem.lines.empty() ? &no_line : problem.lines.data();
    static constexpr GrB_Index no_line = 0; // the list may be empty, but not NULL
    const GrB_UnaryOp invert = *api.find<GrB_UnaryOp>("GrB_MINV_FP32");
    const GrB_IndexUnaryOp test = *api.find<GrB_IndexUnaryOp>(problem.triangle ? "GrB_TRIL" : "GrB_VALUEGT_FP32");
    const GrB_Monoid plus = *api.find<GrB_Monoid>("GrB_PLUS_MONOID_FP32");
    decltype(GrB_Vector_apply) *const apply = FUNCTION(GrB_Vector_apply);
    decltype(GrB_Vector_select_FP32) *const select_vector = FUNCTION(GrB_Vector_select_FP32);
    decltype(GrB_Matrix_select_FP32) *const select_matrix = FUNCTION(GrB_Matrix_select_FP32);
    decltype(GrB_Vector_reduce_FP32) *const reduce_vector = FUNCTION(GrB_Vector_reduce_FP32);
    decltype(GrB_Matrix_reduce_FP32) *const reduce_matrix = FUNCTION(GrB_Matrix_reduce_FP32);
    decltype(GrB_Matrix_reduce_Monoid) *const reduce_rows = FUNCTION(GrB_Matrix_reduce_Monoid);
    decltype(GrB_Matrix_extract) *const extract = FUNCTION(GrB_Matrix_extract);
    decltype(GrB_Matrix_assign) *const assign = FUNCTION(GrB_Matrix_assign);
    decltype(GrB_transpose) *const transpose = FUNCTION(GrB_transpose);

    GrB_Info call_for_vector(GrB_Vector u) {
        if (problem.operation == Operation::Reduce) return reduce_vector(&sum, nullptr, plus, u, nullptr);
        if (problem.operation == Operation::Apply) return apply(output.vector, nullptr, nullptr, invert, u, nullptr);
        return select_vector(output.vector, nullptr, nullptr, test, u, 1, nullptr);
    }

    GrB_Info call_for_matrix(GrB_Matrix A) {
        const GrB_Matrix C = output.matrix;
        const GrB_Index count = problem.lines.size();
        switch (problem.operation) {
        case Operation::Reduce: return reduce_matrix(&sum, nullptr, plus, A, nullptr);
        case Operation::ReduceRows: return reduce_rows(output.vector, nullptr, nullptr, plus, A, nullptr);
        case Operation::Select: return select_matrix(C, nullptr, nullptr, test, A, problem.triangle ? 0 : 1, nullptr);
        case Operation::Extract: return extract(C, nullptr, nullptr, A, lines, count, lines, count, nullptr);
        case Operation::Assign: return assign(C, nullptr, nullptr, A, lines, count, lines, count, nullptr);
        default: return transpose(C, nullptr, nullptr, A, nullptr);
        }
    }
};

} // namespace

std::unique_ptr<Job> unary_job(const Api &api, const Problem &problem) {
    return std::make_unique<UnaryJob>(api, problem, problem.right ? *problem.right : *problem.left,
                                      output_shape(problem));
}
