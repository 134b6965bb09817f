// The GraphBLAS calls that take two operands and a semiring.
#include "graphblas_object.h"

namespace {

template <class Value> class BinaryJob : public Job {
  public:
    BinaryJob(const Api &library, const Problem &given) : api(library), problem(given) {
        const Tuples &A = *problem.left;
        const Tuples &B = *problem.right;
        left = create(A.is_vector, A.nrows, A.ncols);
        if (problem.coo && api.is_ours) check(clgb_Matrix_set_format(left->matrix, CLGB_COO));
        if (problem.pattern)
            left->build_pattern(A);
        else
            left->build(A, values_of<Value>(A));
        right = upload(B);
        if (problem.mask) mask = upload(*problem.mask);
        output = create_output(A, B);
        if (problem.accumulate) accum = *api.find<GrB_BinaryOp>("GrB_MAX_" + suffix<Value>);
        if (problem.operation == Operation::Map2 && api.is_ours) define_map2();
        if (problem.user_operators && api.is_ours) define_semiring();
        if (problem.complement) desc = *api.find<GrB_Descriptor>("GrB_DESC_RSC");
        if (problem.direction != Direction::Chosen && api.is_ours) force_direction();
    }
    BinaryJob(const BinaryJob &) = delete;
    BinaryJob &operator=(const BinaryJob &) = delete;
    ~BinaryJob() override {
        clgb_Map2Op_free(&map2);
        GrB_Descriptor_free(&own_desc);
        if (!monoid) return;
        GrB_Semiring_free(&semiring);
        GrB_Monoid_free(&monoid);
        GrB_BinaryOp_free(&plus);
        GrB_BinaryOp_free(&times);
    }

    void run() override {
        if (problem.fresh_products) forget();
        run_queued(std::max(1U, problem.fresh_products));
    }

    void run_queued(unsigned calls) override {
        while (calls-- > 0)
            api.check(output->vector ? call_for_vector(output->vector, mask ? mask->vector : nullptr)
                                     : call_for_matrix(output->matrix, mask ? mask->matrix : nullptr));
        output->wait();
    }

    void forget() override {
        if (api.is_ours) forget_caches(left->matrix);
    }

    void hold_to_general(bool holds) override {
        if (api.is_ours) check(GrB_Descriptor_set_INT32(own(), holds ? CLGB_SEGMENTED : CLGB_CHOSEN, CLGB_METHOD));
    }

    Tuples result() override { return output->tuples(); }

  private:
    using Held = std::unique_ptr<Object<Value>>;
    const Api api;
    const Problem problem;
    Held left, right, mask, output;
    GrB_BinaryOp accum = nullptr, plus = nullptr, times = nullptr;
    GrB_Monoid monoid = nullptr;
    GrB_Descriptor desc = nullptr, own_desc = nullptr;
    clgb_Map2Op map2 = nullptr;
    const std::string type_name = problem.semiring == Semiring::OrAnd ? "BOOL" : suffix<Value>;
    const bool multiplies = problem.operation == Operation::Mult;
    GrB_Semiring semiring =
        *api.find<GrB_Semiring>(std::string(problem.semiring == Semiring::PlusTimes ? "GrB_PLUS_TIMES"
                                            : problem.semiring == Semiring::MinPlus ? "GrB_MIN_PLUS"
                                                                                    : "GrB_LOR_LAND") +
                                "_SEMIRING_" + type_name);
    const GrB_Descriptor masked_by_transpose = *api.find<GrB_Descriptor>("GrB_DESC_RST1");
    decltype(GrB_mxm) *const mxm = FUNCTION(GrB_mxm);
    decltype(GrB_Matrix_kronecker_Semiring) *const kronecker = FUNCTION(GrB_Matrix_kronecker_Semiring);
    decltype(GrB_mxv) *const mxv = FUNCTION(GrB_mxv);
    decltype(GrB_vxm) *const vxm = FUNCTION(GrB_vxm);
    decltype(GrB_Vector_eWiseAdd_Semiring) *const merge_vectors =
        multiplies ? FUNCTION(GrB_Vector_eWiseMult_Semiring) : FUNCTION(GrB_Vector_eWiseAdd_Semiring);
    decltype(GrB_Matrix_eWiseAdd_Semiring) *const merge_matrices =
        multiplies ? FUNCTION(GrB_Matrix_eWiseMult_Semiring) : FUNCTION(GrB_Matrix_eWiseAdd_Semiring);

    Held create(bool is_vector, uint64_t nrows, uint64_t ncols) {
        Held object = std::make_unique<Object<Value>>(api, is_vector, nrows, ncols, type_name);
        if (is_vector && problem.keep_sparse && api.is_ours) check(clgb_Vector_set_format(object->vector, CLGB_SPARSE));
        return object;
    }

    Held create_output(const Tuples &A, const Tuples &B) {
        switch (problem.operation) {
        case Operation::Mxv: return create(true, 1, A.nrows);
        case Operation::Vxm: return create(true, 1, A.ncols);
        case Operation::Mxm: return create(false, A.nrows, problem.mask ? B.nrows : B.ncols);
        case Operation::Kronecker: return create(false, A.nrows * B.nrows, A.ncols * B.ncols);
        default: return create(A.is_vector, A.nrows, A.ncols);
        }
    }

    Held upload(const Tuples &tuples) {
        Held object = create(tuples.is_vector, tuples.nrows, tuples.ncols);
        object->build(tuples, values_of<Value>(tuples));
        return object;
    }

    // The value decides whether the entry stays, so that the compiler cannot reduce this to an eWiseAdd.
    void define_map2() {
        const std::string T = problem.fp64 ? "double" : "float";
        const std::string text = "int sum(" + T + " *z, const " + T + " *x, const " + T +
                                 " *y, const void *p) {"
                                 "*z = (x ? *x : 0) + (y ? *y : 0); return !isnan(*z); }";
        GrB_Type type = problem.fp64 ? GrB_FP64 : GrB_FP32;
        check(clgb_Map2Op_new(&map2, type, type, type, nullptr, CLGB_WHERE_EITHER, "sum", text.c_str()));
    }

    void define_semiring() {
        check(GxB_BinaryOp_new(&plus, nullptr, GrB_FP32, GrB_FP32, GrB_FP32, "plus",
                               "void plus(float *z, const float *x, const float *y) { *z = *x + *y; }"));
        check(GxB_BinaryOp_new(&times, nullptr, GrB_FP32, GrB_FP32, GrB_FP32, "times",
                               "void times(float *z, const float *x, const float *y) { *z = *x * *y; }"));
        check(GrB_Monoid_new_FP32(&monoid, plus, 0));
        check(GrB_Semiring_new(&semiring, monoid, times));
    }

    GrB_Descriptor own() {
        if (!own_desc) check(GrB_Descriptor_new(&own_desc));
        return desc = own_desc;
    }

    void force_direction() {
        check(GrB_Descriptor_set_INT32(own(), problem.direction == Direction::Push ? CLGB_PUSH : CLGB_PULL,
                                       CLGB_DIRECTION));
        if (!problem.complement) return;
        check(GrB_Descriptor_set(desc, GrB_OUTP, GrB_REPLACE));
        check(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP_STRUCTURE));
    }

    GrB_Info call_for_vector(GrB_Vector w, GrB_Vector m) {
        if (problem.operation == Operation::Mxv) return mxv(w, m, accum, semiring, left->matrix, right->vector, desc);
        if (problem.operation == Operation::Vxm) return vxm(w, m, accum, semiring, right->vector, left->matrix, desc);
        if (map2) return clgb_Vector_map2(w, m, accum, map2, left->vector, right->vector, nullptr, nullptr);
        return merge_vectors(w, m, accum, semiring, left->vector, right->vector, nullptr);
    }

    GrB_Info call_for_matrix(GrB_Matrix C, GrB_Matrix M) {
        if (problem.operation == Operation::Mxm)
            return mxm(C, M, accum, semiring, left->matrix, right->matrix, M ? masked_by_transpose : nullptr);
        if (problem.operation == Operation::Kronecker)
            return kronecker(C, M, accum, semiring, left->matrix, right->matrix, nullptr);
        if (map2) return clgb_Matrix_map2(C, M, accum, map2, left->matrix, right->matrix, nullptr, nullptr);
        return merge_matrices(C, M, accum, semiring, left->matrix, right->matrix, nullptr);
    }
};

} // namespace

std::unique_ptr<Job> binary_job(const Api &api, const Problem &problem) {
    if (problem.fp64) return std::make_unique<BinaryJob<double>>(api, problem);
    return std::make_unique<BinaryJob<float>>(api, problem);
}
