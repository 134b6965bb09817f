// SuiteSparse's own operations, in FP32, and top_k.
#include "graphblas_object.h"

#include <array>

namespace {

Tuples output_shape(const Problem &problem) {
    const Tuples &A = *problem.left;
    switch (problem.extension) {
    case Extension::Reshape: return {false, A.nrows * 2, A.ncols / 2, {}, {}, {}};
    case Extension::Diagonal: return {true, 1, std::min(A.nrows, A.ncols), {}, {}, {}};
    default: return {false, A.nrows, A.ncols, {}, {}, {}};
    }
}

class ExtensionJob : public Job {
  public:
    ExtensionJob(const Api &library, const Problem &given, const Tuples &shape)
        : api(library), problem(given), A(*problem.left), input(api, false, A.nrows, A.ncols),
          output(api, shape.is_vector, shape.nrows, shape.ncols), places(api, false, A.nrows, A.ncols, "INT64"),
          part(api, false, problem.lines.size(), problem.lines.size()) {
        const bool is_in_place = problem.extension == Extension::Subassign || problem.extension == Extension::Repack;
        (is_in_place ? output : input).build(A, values_of<float>(A));
        if (problem.right) part.build(*problem.right, values_of<float>(*problem.right));
        if (problem.extension == Extension::Reshape) CALL(GrB_Matrix_resize, input.matrix, A.nrows, A.ncols / 2 * 2);
        if (problem.extension == Extension::Concat) split();
    }
    ExtensionJob(const ExtensionJob &) = delete;
    ExtensionJob &operator=(const ExtensionJob &) = delete;
    ~ExtensionJob() override { free_tiles(); }

    void run() override {
        const GrB_Matrix C = output.matrix;
        switch (problem.extension) {
        case Extension::Subassign: subassign(); break;
        case Extension::Sort: sort(); break;
        case Extension::TopK: top_k(); break;
        case Extension::Split: split(); break;
        case Extension::Concat: concat(); break;
        case Extension::Reshape: reshape(); break;
        case Extension::Diagonal: CALL(GxB_Vector_diag, output.vector, input.matrix, 0, nullptr); break;
        case Extension::Select:
            CALL(GxB_Matrix_select, C, nullptr, nullptr, *api.find<GxB_SelectOp>("GxB_TRIL"), input.matrix, nullptr,
                 nullptr);
            break;
        case Extension::Repack: repack(); break;
        }
        output.wait();
    }

    Tuples result() override {
        if (problem.extension == Extension::Split) concat();
        output.wait();
        return output.tuples();
    }

  private:
    const Api api;
    const Problem problem;
    const Tuples &A;
    Object<float> input, output, places, part;
    std::array<GrB_Matrix, 4> tiles{};
    const GrB_BinaryOp larger_first = *api.find<GrB_BinaryOp>("GrB_GT_FP32");
    decltype(GrB_Matrix_free) *const free_matrix = FUNCTION(GrB_Matrix_free);

    void subassign() {
        const Array<uint64_t> &lines = problem.lines;
        CALL(GxB_Matrix_subassign, output.matrix, part.matrix, nullptr, part.matrix, lines.data(), lines.size(),
             lines.data(), lines.size(), nullptr);
    }

    void sort() { CALL(GxB_Matrix_sort, output.matrix, places.matrix, larger_first, input.matrix, nullptr); }

    // SuiteSparse sorts, keeps the first columns, and builds from those.
    void top_k() {
        if (api.is_ours) {
            check(clgb_Matrix_top_k(output.matrix, nullptr, nullptr, larger_first, input.matrix, top_entries, nullptr));
            return;
        }
        Tuples kept{false, A.nrows, A.ncols, {}, {}, {}};
        Array<float> values;
        sort();
        for (const GrB_Matrix sorted : {output.matrix, places.matrix})
            CALL(GrB_Matrix_select_INT64, sorted, nullptr, nullptr, *api.find<GrB_IndexUnaryOp>("GrB_COLLE"), sorted,
                 top_entries - 1, nullptr);
        output.extract(kept, values);
        GrB_Index count = values.size();
        CALL(GrB_Matrix_extractTuples_UINT64, nullptr, nullptr, kept.cols.data(), &count, places.matrix);
        CALL(GrB_Matrix_clear, output.matrix);
        output.build(kept, values);
    }

    void free_tiles() {
        for (GrB_Matrix &tile : tiles) free_matrix(&tile);
    }

    void split() {
        const std::array<GrB_Index, 2> heights{A.nrows / 2, A.nrows - A.nrows / 2},
            widths{A.ncols / 2, A.ncols - A.ncols / 2};
        free_tiles();
        CALL(GxB_Matrix_split, tiles.data(), 2, 2, heights.data(), widths.data(), input.matrix, nullptr);
        for (const GrB_Matrix tile : tiles) CALL(GrB_Matrix_wait, tile, GrB_MATERIALIZE);
    }

    void concat() { CALL(GxB_Matrix_concat, output.matrix, tiles.data(), 2, 2, nullptr); }

    void reshape() {
        free_matrix(&output.matrix);
        CALL(GxB_Matrix_reshapeDup, &output.matrix, input.matrix, false, A.nrows * 2, A.ncols / 2, nullptr);
    }

    // SuiteSparse only passes pointers, so what counts here is our rate. Packing would keep the arrays for the next
    // unpacking, so they are imported.
    void repack() {
        GrB_Index *offsets = nullptr, *cols = nullptr;
        void *values = nullptr;
        std::array<GrB_Index, 3> size{};
        CALL(GxB_Matrix_unpack_CSR, output.matrix, &offsets, &cols, &values, size.data(), &size[1], &size[2], nullptr,
             nullptr, nullptr);
        free_matrix(&output.matrix);
        CALL(GxB_Matrix_import_CSR, &output.matrix, *api.find<GrB_Type>("GrB_FP32"), A.nrows, A.ncols, &offsets, &cols,
             &values, size[0], size[1], size[2], false, false, nullptr);
    }
};

} // namespace

std::unique_ptr<Job> extension_job(const Api &api, const Problem &problem) {
    return std::make_unique<ExtensionJob>(api, problem, output_shape(problem));
}
