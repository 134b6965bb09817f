// The two GraphBLAS libraries.
#include "graph_job.h"

#include <filesystem>
#include <utility>

void check(GrB_Info info) {
    if (info < GrB_SUCCESS) throw std::runtime_error(clgb_last_error());
}

namespace {

const Api ours = {RTLD_DEFAULT, true};

class GraphblasLibrary : public Library {
  public:
    GraphblasLibrary(const Api &library, clgb_Context chosen, std::string title)
        : api(library), context(chosen), label(std::move(title)) {}

    std::string name() const override { return label; }

    bool offers(Operation operation, Form /*form*/) const override {
        return operation != Operation::Copy && (api.is_ours || operation != Operation::Read);
    }

    std::unique_ptr<Job> prepare(const Problem &problem) override {
        if (context) check(clgb_Context_use(context));
        if (problem.operation == Operation::Graph)
            return (api.is_ours ? our_graph_job : suitesparse_graph_job)(api, problem);
        if (problem.operation == Operation::Loop) return loop_job(api, problem);
        if (problem.operation == Operation::Extension) return extension_job(api, problem);
        if (is_transfer(problem)) return transfer_job(api, problem);
        return problem.right && problem.operation != Operation::Assign ? binary_job(api, problem)
                                                                       : unary_job(api, problem);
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
