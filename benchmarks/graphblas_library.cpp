// The jobs of the two GraphBLAS libraries.
#include "graphblas_object.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <random>
#include <utility>

void check(GrB_Info info) {
    if (info < GrB_SUCCESS) throw std::runtime_error(clgb_last_error());
}

namespace {

const Api ours = {RTLD_DEFAULT, true};

// Setting the format gives the same arrays a new store, without the old one's caches.
void forget_caches(GrB_Matrix A) { check(clgb_Matrix_set_format(A, CLGB_AUTO)); }

template <class Value> class OperationJob : public Job {
  public:
    OperationJob(const Api &library, const Problem &given) : api(library), problem(given) {
        const Tuples &A = *problem.left;
        left = upload(A);
        right = upload(*problem.right);
        if (problem.mask) mask = upload(*problem.mask);
        output = is_product(problem)
                     ? create(true, 1, problem.operation == Operation::Mxv ? A.nrows : A.ncols)
                     : create(A.is_vector, A.nrows, problem.operation == Operation::Mxm ? A.nrows : A.ncols);
        if (problem.accumulate) accum = *api.find<GrB_BinaryOp>("GrB_MAX_" + suffix<Value>);
        if (problem.operation == Operation::Map2 && api.is_ours) define_map2();
        if (problem.user_operators && api.is_ours) define_semiring();
        if (problem.complement) desc = *api.find<GrB_Descriptor>("GrB_DESC_RSC");
        if (problem.direction != Direction::Chosen && api.is_ours) force_direction();
    }
    OperationJob(const OperationJob &) = delete;
    OperationJob &operator=(const OperationJob &) = delete;
    ~OperationJob() override {
        clgb_Map2Op_free(&map2);
        GrB_Descriptor_free(&own_desc);
        if (!monoid) return;
        GrB_Semiring_free(&semiring);
        GrB_Monoid_free(&monoid);
        GrB_BinaryOp_free(&plus);
        GrB_BinaryOp_free(&times);
    }

    void run() override {
        if (problem.fresh_products && api.is_ours) forget_caches(left->matrix);
        for (unsigned call = 1; call < problem.fresh_products; call++)
            api.check(call_for_vector(output->vector, nullptr));
        api.check(output->vector ? call_for_vector(output->vector, mask ? mask->vector : nullptr)
                                 : call_for_matrix(output->matrix, mask ? mask->matrix : nullptr));
        output->wait();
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
    const bool multiplies = problem.operation == Operation::Mult;
    GrB_Semiring semiring = *api.find<GrB_Semiring>("GrB_PLUS_TIMES_SEMIRING_" + suffix<Value>);
    const GrB_Descriptor masked_by_transpose = *api.find<GrB_Descriptor>("GrB_DESC_RST1");
    decltype(GrB_mxm) *const mxm = FUNCTION(GrB_mxm);
    decltype(GrB_mxv) *const mxv = FUNCTION(GrB_mxv);
    decltype(GrB_vxm) *const vxm = FUNCTION(GrB_vxm);
    decltype(GrB_Vector_eWiseAdd_Semiring) *const merge_vectors =
        multiplies ? FUNCTION(GrB_Vector_eWiseMult_Semiring) : FUNCTION(GrB_Vector_eWiseAdd_Semiring);
    decltype(GrB_Matrix_eWiseAdd_Semiring) *const merge_matrices =
        multiplies ? FUNCTION(GrB_Matrix_eWiseMult_Semiring) : FUNCTION(GrB_Matrix_eWiseAdd_Semiring);

    Held create(bool is_vector, uint64_t nrows, uint64_t ncols) {
        Held object = std::make_unique<Object<Value>>(api, is_vector, nrows, ncols);
        if (is_vector && problem.keep_sparse && api.is_ours) check(clgb_Vector_set_format(object->vector, CLGB_SPARSE));
        return object;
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

    void force_direction() {
        check(GrB_Descriptor_new(&own_desc));
        desc = own_desc;
        check(GrB_Descriptor_set_INT32(desc, problem.direction == Direction::Push ? CLGB_PUSH : CLGB_PULL,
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
        if (map2) return clgb_Matrix_map2(C, M, accum, map2, left->matrix, right->matrix, nullptr, nullptr);
        return merge_matrices(C, M, accum, semiring, left->matrix, right->matrix, nullptr);
    }
};

// One vector in: its reciprocals, its entries above 1, or their sum.
class UnaryJob : public Job {
  public:
    UnaryJob(const Api &library, const Problem &problem)
        : api(library), operation(problem.operation), input(api, true, 1, problem.left->ncols),
          output(api, true, 1, problem.left->ncols) {
        for (const GrB_Vector vector : {input.vector, output.vector})
            if (problem.keep_sparse && api.is_ours) check(clgb_Vector_set_format(vector, CLGB_SPARSE));
        input.build(*problem.left, values_of<float>(*problem.left));
    }

    void run() override {
        if (operation == Operation::Apply)
            api.check(apply(output.vector, nullptr, nullptr, invert, input.vector, nullptr));
        if (operation == Operation::Select)
            api.check(select(output.vector, nullptr, nullptr, above, input.vector, 1, nullptr));
        if (operation == Operation::Reduce)
            api.check(reduce(&sum, nullptr, plus, input.vector, nullptr));
        else
            output.wait();
    }

    Tuples result() override {
        return operation == Operation::Reduce ? Tuples{true, 1, 1, {}, {0}, {sum}} : output.tuples();
    }

  private:
    const Api api;
    const Operation operation;
    Object<float> input, output;
    float sum = 0;
    const GrB_UnaryOp invert = *api.find<GrB_UnaryOp>("GrB_MINV_FP32");
    const GrB_IndexUnaryOp above = *api.find<GrB_IndexUnaryOp>("GrB_VALUEGT_FP32");
    const GrB_Monoid plus = *api.find<GrB_Monoid>("GrB_PLUS_MONOID_FP32");
    decltype(GrB_Vector_apply) *const apply = FUNCTION(GrB_Vector_apply);
    decltype(GrB_Vector_select_FP32) *const select = FUNCTION(GrB_Vector_select_FP32);
    decltype(GrB_Vector_reduce_FP32) *const reduce = FUNCTION(GrB_Vector_reduce_FP32);
};

class TransposeJob : public Job {
  public:
    TransposeJob(const Api &library, const Tuples &A)
        : api(library), input(api, false, A.nrows, A.ncols), output(api, false, A.ncols, A.nrows) {
        input.build(A, values_of<float>(A));
    }

    void run() override {
        if (api.is_ours) forget_caches(input.matrix);
        api.check(transpose(output.matrix, nullptr, nullptr, input.matrix, nullptr));
        output.wait();
    }

    Tuples result() override { return output.tuples(); }

  private:
    const Api api;
    Object<float> input, output;
    decltype(GrB_transpose) *const transpose = FUNCTION(GrB_transpose);
};

// setElement for each entry, into an empty matrix, and then extractElement for each.
class ElementsJob : public Job {
  public:
    ElementsJob(const Api &library, const Problem &problem)
        : api(library), given(problem.left), order(given->size()), found(given->size()),
          object(api, false, given->nrows, given->ncols) {
        std::iota(order.begin(), order.end(), 0);
        if (problem.shuffled) std::shuffle(order.begin(), order.end(), std::mt19937_64(1));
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

// build from sorted tuples, or extractTuples into arrays that exist.
class TransferJob : public Job {
  public:
    TransferJob(const Api &library, const Problem &given)
        : api(library), problem(given), values(values_of<float>(*given.left)),
          object(api, false, given.left->nrows, given.left->ncols) {
        object.build(*problem.left, values);
    }

    void run() override {
        if (problem.operation == Operation::Download) {
            object.extract(downloaded, values);
        } else {
            CALL(GrB_Matrix_clear, object.matrix);
            object.build(*problem.left, values);
        }
    }

    Tuples result() override {
        if (problem.operation == Operation::Upload) return object.tuples();
        downloaded.values.assign(values.begin(), values.end());
        return downloaded;
    }

  private:
    const Api api;
    const Problem problem;
    std::vector<float> values;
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

class GraphblasLibrary : public Library {
  public:
    GraphblasLibrary(const Api &library, clgb_Context chosen, std::string title)
        : api(library), context(chosen), label(std::move(title)) {}

    std::string name() const override { return label; }

    bool offers(Operation operation, bool /*plain*/) const override {
        return operation != Operation::Copy && (api.is_ours || operation != Operation::Read);
    }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (context) check(clgb_Context_use(context));
        if (problem.operation == Operation::Read) return std::make_unique<ReadJob>(problem);
        if (problem.operation == Operation::Elements) return std::make_unique<ElementsJob>(api, problem);
        if (problem.operation == Operation::Transpose) return std::make_unique<TransposeJob>(api, *problem.left);
        if (is_unary(problem)) return std::make_unique<UnaryJob>(api, problem);
        if (!problem.right) return std::make_unique<TransferJob>(api, problem);
        if (problem.fp64) return std::make_unique<OperationJob<double>>(api, problem);
        return std::make_unique<OperationJob<float>>(api, problem);
    }

  private:
    const Api api;
    const clgb_Context context;
    const std::string label;
};

} // namespace

Tuples take_tuples(GrB_Matrix matrix) {
    Object<double> owner(ours, false, 0, 0);
    GrB_Matrix_free(&owner.matrix);
    owner.matrix = matrix;
    Tuples tuples = owner.tuples();
    check(GrB_Matrix_nrows(&tuples.nrows, matrix));
    check(GrB_Matrix_ncols(&tuples.ncols, matrix));
    return tuples;
}

std::unique_ptr<Library> clgraphblas_library(clgb_Context context) {
    clgb_DeviceInfo device;
    size_t work_group;
    check(clgb_Context_describe(context, &device, &work_group, nullptr));
    return std::make_unique<GraphblasLibrary>(
        ours, context, "clGraphBLAS(" + std::string(device.name) + ", " + std::to_string(work_group) + ")");
}

std::unique_ptr<Library> suitesparse_library(const std::string &path) {
#ifndef RTLD_DEEPBIND
    const int RTLD_DEEPBIND = 0; // on macOS, a library prefers its own symbols anyway
#endif
    const Api api = {dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND), false};
    if (!api.handle) throw std::runtime_error(dlerror());
    CALL(GrB_init, GrB_NONBLOCKING);
    Dl_info loaded;
    dladdr(api.find<void>("GrB_init"), &loaded);
    const std::string file = std::filesystem::canonical(loaded.dli_fname).filename(); // its name has the version
    return std::make_unique<GraphblasLibrary>(api, nullptr, "SuiteSparse(" + file + ")");
}
