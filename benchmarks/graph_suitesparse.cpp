// The algorithms of src/algorithms, in the calls that suit SuiteSparse:GraphBLAS. Its transpose, degrees and symmetric
// matrix are made before the clock starts. It does not choose between pushing and pulling, so the searches here do.
#include "graph_job.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace {

#define NAMED(name) (*api.find<decltype(name)>(#name))

class SuiteSparseGraphJob : public GraphJob {
  public:
    SuiteSparseGraphJob(const Api &library, const Problem &given) : GraphJob(library, given) {
        const Algorithm algorithm = problem.algorithm;
        if (algorithm == Algorithm::Bfs || algorithm == Algorithm::Sssp || algorithm == Algorithm::Pagerank) {
            AT = new_matrix(algorithm == Algorithm::Sssp ? "FP64" : "BOOL");
            CALL(GrB_transpose, AT->matrix, nullptr, nullptr, A->matrix, nullptr);
            AT->wait();
        } else {
            join_both_ways();
        }
        degrees = new_vector("INT64");
        CALL(GrB_mxv, degrees->vector, nullptr, nullptr, NAMED(GxB_PLUS_PAIR_INT64), (S ? S : A)->matrix,
             filled("INT64", 1)->vector, nullptr);
        CALL(GrB_Vector_reduce_UINT64, &longest, nullptr, NAMED(GrB_MAX_MONOID_INT64), degrees->vector, nullptr);
        CALL(GrB_Matrix_nvals, &entries, (S ? S : A)->matrix);
        std::iota(vertices.begin(), vertices.end(), 0);
    }

  private:
    static constexpr int64_t vote = -(int64_t(1) << 31);
    const GrB_Index *const all = NAMED(GrB_ALL);
    Held AT, S, degrees;
    uint64_t longest = 0, entries = 0;
    std::vector<GrB_Index> vertices = std::vector<GrB_Index>(n);

    void join_both_ways() {
        const int64_t weight = problem.algorithm == Algorithm::Cdlp ? vote : 1;
        const Held P = new_matrix("INT64");
        S = new_matrix("INT64");
        CALL(GrB_Matrix_apply_BinaryOp2nd_INT64, P->matrix, nullptr, nullptr, NAMED(GrB_SECOND_INT64), A->matrix,
             weight, nullptr);
        CALL(GrB_Matrix_eWiseAdd_BinaryOp, S->matrix, nullptr, nullptr, NAMED(GrB_PLUS_INT64), P->matrix, P->matrix,
             NAMED(GrB_DESC_T1));
        if (problem.algorithm != Algorithm::Cdlp)
            CALL(GrB_Matrix_select_INT64, S->matrix, nullptr, nullptr, NAMED(GrB_OFFDIAG), S->matrix, 0, nullptr);
        S->wait();
    }

    Held filled(const std::string &type, double value) {
        Held v = new_vector(type);
        CALL(GrB_Vector_assign_FP64, v->vector, nullptr, nullptr, value, all, n, nullptr);
        return v;
    }

    Held from_array(const std::vector<uint64_t> &values) {
        Held v = new_vector("UINT64");
        CALL(GrB_Vector_build_UINT64, v->vector, vertices.data(), values.data(), n, nullptr);
        return v;
    }

    void to_array(const Held &v, std::vector<uint64_t> &values) {
        GrB_Index count = n;
        CALL(GrB_Vector_extractTuples_UINT64, nullptr, values.data(), &count, v->vector);
    }

    // GxB_SPARSITY_CONTROL has this number since GrB_set came; older versions are left to choose.
    void set_bitmap(const Held &v, bool bitmap) {
        constexpr int sparsity_control = 7036, sparse_format = 2, bitmap_format = 4;
        if (dlsym(api.handle, "GrB_Vector_set_INT32"))
            CALL(GrB_Vector_set_INT32, v->vector, bitmap ? bitmap_format : sparse_format, GrB_Field(sparsity_control));
    }

    // Beamer's rule: pull once the frontier has a good part of the edges, and until it is small again.
    bool should_pull(const Held &frontier, GrB_Index count, bool pulls) {
        constexpr uint64_t edge_share = 16, vertex_share = 64;
        if (pulls) return count > n / vertex_share;
        if (count * longest <= entries / edge_share) return false;
        const Held reached = new_vector("INT64");
        uint64_t edges;
        CALL(GrB_Vector_assign, reached->vector, frontier->vector, nullptr, degrees->vector, all, n,
             NAMED(GrB_DESC_RS));
        CALL(GrB_Vector_reduce_UINT64, &edges, nullptr, NAMED(GrB_PLUS_MONOID_INT64), reached->vector, nullptr);
        return edges > entries / edge_share;
    }

    void step(const Held &frontier, GrB_Vector mask, GrB_Semiring ring, GrB_Descriptor desc, bool pulls) {
        set_bitmap(frontier, pulls);
        if (pulls)
            CALL(GrB_mxv, frontier->vector, mask, nullptr, ring, AT->matrix, frontier->vector, desc);
        else
            CALL(GrB_vxm, frontier->vector, mask, nullptr, ring, frontier->vector, A->matrix, desc);
    }

    Held bfs(uint64_t source) override {
        Held levels = new_vector("INT32");
        const Held frontier = new_vector("BOOL");
        set_bitmap(levels, true);
        CALL(GrB_Vector_setElement_BOOL, frontier->vector, true, source);
        bool pulls = false;
        for (GrB_Index level = 0, count = 1; count > 0; level++) {
            CALL(GrB_Vector_assign_INT32, levels->vector, frontier->vector, nullptr, int32_t(level), all, n,
                 NAMED(GrB_DESC_S));
            pulls = should_pull(frontier, count, pulls);
            step(frontier, levels->vector, NAMED(GxB_ANY_PAIR_BOOL), NAMED(GrB_DESC_RSC), pulls);
            CALL(GrB_Vector_nvals, &count, frontier->vector);
        }
        return levels;
    }

    Held sssp(uint64_t source) override {
        constexpr uint64_t pulled_share = 8;
        Held distances = filled("FP64", INFINITY);
        const Held frontier = new_vector("FP64");
        const Held closer = new_vector("BOOL");
        const GrB_Vector d = distances->vector;
        const GrB_Vector f = frontier->vector;
        CALL(GrB_Vector_setElement_FP64, f, 0, source);
        for (GrB_Index count = 1; count > 0;) {
            CALL(GrB_Vector_assign, d, f, nullptr, f, all, n, NAMED(GrB_DESC_S));
            step(frontier, nullptr, NAMED(GrB_MIN_PLUS_SEMIRING_FP64), nullptr, count > n / pulled_share);
            CALL(GrB_Vector_eWiseMult_BinaryOp, closer->vector, nullptr, nullptr, NAMED(GrB_LT_FP64), f, d, nullptr);
            CALL(GrB_Vector_apply, f, closer->vector, nullptr, NAMED(GrB_IDENTITY_FP64), f, NAMED(GrB_DESC_R));
            CALL(GrB_Vector_nvals, &count, f);
        }
        CALL(GrB_Vector_select_FP64, d, nullptr, nullptr, NAMED(GrB_VALUELT_FP64), d, INFINITY, nullptr);
        return distances;
    }

    Held pagerank() override {
        Held ranks = filled("FP64", 1 / double(n));
        const Held shares = filled("FP64", 0);
        const Held sent = new_vector("FP64");
        CALL(GrB_Vector_apply_BinaryOp1st_FP64, shares->vector, nullptr, NAMED(GrB_SECOND_FP64), NAMED(GrB_DIV_FP64),
             damping, degrees->vector, nullptr);
        const GrB_Vector r = ranks->vector;
        for (int done = 0; done < pagerank_iterations; done++) {
            double arrived;
            CALL(GrB_Vector_eWiseMult_BinaryOp, sent->vector, nullptr, nullptr, NAMED(GrB_TIMES_FP64), r,
                 shares->vector, nullptr);
            CALL(GrB_Vector_assign_FP64, r, nullptr, nullptr, 0, all, n, nullptr);
            CALL(GrB_mxv, r, nullptr, NAMED(GrB_PLUS_FP64), NAMED(GxB_PLUS_SECOND_FP64), AT->matrix, sent->vector,
                 nullptr);
            CALL(GrB_Vector_reduce_FP64, &arrived, nullptr, NAMED(GrB_PLUS_MONOID_FP64), r, nullptr);
            CALL(GrB_Vector_assign_FP64, r, nullptr, NAMED(GrB_PLUS_FP64), (1 - arrived) / double(n), all, n, nullptr);
        }
        return ranks;
    }

    // It has no gather or scatter between vectors, so those steps are loops over arrays.
    Held wcc() override {
        std::vector<uint64_t> parent = vertices;
        std::vector<uint64_t> grandparent = vertices;
        std::vector<uint64_t> nearby(n);
        for (bool changed = true; changed;) {
            const Held lowest = from_array(grandparent);
            CALL(GrB_mxv, lowest->vector, nullptr, NAMED(GrB_MIN_UINT64), NAMED(GrB_MIN_SECOND_SEMIRING_UINT64),
                 S->matrix, lowest->vector, nullptr);
            to_array(lowest, nearby);
            // A parent is never above its child, so it has been read before it is changed.
            for (uint64_t v = 0; v < n; v++) {
                parent[parent[v]] = std::min(parent[parent[v]], nearby[v]);
                parent[v] = std::min(parent[v], nearby[v]);
            }
            changed = false;
            for (uint64_t v = 0; v < n; v++)
                changed |= std::exchange(grandparent[v], parent[parent[v]]) != parent[parent[v]];
        }
        return from_array(grandparent);
    }

    // Where the degrees are even, the vertices' own order does as well. Otherwise it is quickest to scale by a
    // diagonal.
    Held orient() {
        constexpr uint64_t skew = 8;
        Held upwards = new_matrix("INT64");
        if (longest <= skew * entries / std::max<uint64_t>(n, 1)) {
            CALL(GrB_Matrix_select_INT64, upwards->matrix, nullptr, nullptr, NAMED(GrB_TRIU), S->matrix, 0, nullptr);
            return upwards;
        }
        const Held order = filled("INT64", 0);
        const Held rises = new_matrix("BOOL");
        const Held diagonal = new_matrix("INT64");
        const Held starts = new_matrix("INT64");
        const Held ends = new_matrix("INT64");
        const GrB_Vector key = order->vector;
        CALL(GrB_Vector_apply_IndexOp_INT64, key, nullptr, nullptr, NAMED(GrB_ROWINDEX_INT64), key, 0, nullptr);
        CALL(GrB_Vector_apply_BinaryOp2nd_UINT64, key, nullptr, NAMED(GrB_PLUS_INT64), NAMED(GrB_TIMES_INT64),
             degrees->vector, n, nullptr);
        CALL(GrB_Matrix_free, &diagonal->matrix);
        CALL(GrB_Matrix_diag, &diagonal->matrix, key, 0);
        CALL(GrB_mxm, starts->matrix, nullptr, nullptr, NAMED(GxB_ANY_FIRST_INT64), diagonal->matrix, S->matrix,
             nullptr);
        CALL(GrB_mxm, ends->matrix, nullptr, nullptr, NAMED(GxB_ANY_SECOND_INT64), S->matrix, diagonal->matrix,
             nullptr);
        CALL(GrB_Matrix_eWiseMult_BinaryOp, rises->matrix, nullptr, nullptr, NAMED(GrB_LT_INT64), starts->matrix,
             ends->matrix, nullptr);
        CALL(GrB_Matrix_apply, upwards->matrix, rises->matrix, nullptr, NAMED(GrB_IDENTITY_INT64), S->matrix, nullptr);
        return upwards;
    }

    uint64_t triangles() override {
        const Held upwards = orient();
        const Held closed = new_matrix("INT64");
        const GrB_Matrix U = upwards->matrix;
        uint64_t count;
        CALL(GrB_mxm, closed->matrix, U, nullptr, NAMED(GxB_PLUS_PAIR_INT64), U, U, NAMED(GrB_DESC_ST1));
        CALL(GrB_Matrix_reduce_UINT64, &count, nullptr, NAMED(GrB_PLUS_MONOID_INT64), closed->matrix, nullptr);
        return count;
    }

    Held lcc() override {
        const Held closed = new_matrix("INT64");
        const Held links = new_vector("INT64");
        const Held pairs = new_vector("INT64");
        Held coefficients = filled("FP64", 0);
        CALL(GrB_mxm, closed->matrix, S->matrix, nullptr, NAMED(GxB_PLUS_SECOND_INT64), S->matrix, orient()->matrix,
             NAMED(GrB_DESC_ST1));
        CALL(GrB_Matrix_reduce_Monoid, links->vector, nullptr, nullptr, NAMED(GrB_PLUS_MONOID_INT64), closed->matrix,
             nullptr);
        CALL(GrB_Vector_apply_BinaryOp2nd_INT64, pairs->vector, nullptr, nullptr, NAMED(GrB_MINUS_INT64),
             degrees->vector, 1, nullptr);
        CALL(GrB_Vector_eWiseMult_BinaryOp, pairs->vector, nullptr, nullptr, NAMED(GrB_TIMES_INT64), pairs->vector,
             degrees->vector, nullptr);
        CALL(GrB_Vector_eWiseMult_BinaryOp, coefficients->vector, nullptr, NAMED(GrB_SECOND_FP64), NAMED(GrB_DIV_FP64),
             links->vector, pairs->vector, nullptr);
        return coefficients;
    }

    // A product with the matrix of labels counts the votes, which spares extracting and building a tuple for each edge.
    Held cdlp() override {
        std::vector<uint64_t> labels = vertices;
        std::vector<uint64_t> next(n);
        const std::vector<int64_t> ones(n, 1);
        const Held numbering = filled("INT64", 0);
        const Held scores = new_matrix("INT64");
        const Held best = new_vector("INT64");
        Held result = from_array(labels);
        CALL(GrB_Vector_assign, numbering->vector, nullptr, nullptr, result->vector, all, n, nullptr);
        for (int done = 0; done < cdlp_iterations; done++) {
            const Held chosen = new_matrix("INT64");
            CALL(GrB_Matrix_build_INT64, chosen->matrix, vertices.data(), labels.data(), ones.data(), n, nullptr);
            CALL(GrB_mxm, scores->matrix, nullptr, nullptr, NAMED(GxB_PLUS_FIRST_INT64), S->matrix, chosen->matrix,
                 nullptr);
            CALL(GrB_mxv, best->vector, nullptr, nullptr, NAMED(GrB_MIN_PLUS_SEMIRING_INT64), scores->matrix,
                 numbering->vector, nullptr);
            CALL(GrB_Vector_apply_BinaryOp2nd_INT64, result->vector, nullptr, NAMED(GrB_SECOND_UINT64),
                 NAMED(GrB_BAND_INT64), best->vector, INT32_MAX, nullptr);
            to_array(result, next);
            if (next == labels) break;
            labels.swap(next);
        }
        return result;
    }
};

} // namespace

std::unique_ptr<Job> suitesparse_graph_job(const Api &api, const Problem &problem) {
    return std::make_unique<SuiteSparseGraphJob>(api, problem);
}
