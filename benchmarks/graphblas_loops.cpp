// Steps of whole loops, in calls that both GraphBLAS libraries have.
#include "graphblas_object.h"

#include <functional>
#include <random>
#include <utility>

namespace {

constexpr size_t drawn_changes = 1 << 20;

#define NAMED(name) (*api.find<decltype(name)>(#name))

// The objects of one loop. Symbols are looked up before the first step.
template <class Value> class State {
  public:
    std::function<void()> step;

    State(const Api &library, const Problem &given) : api(library), problem(given) {
        if (!problem.left) {
            dense();
            return;
        }
        const Tuples &T = *problem.left;
        A = matrix(T.nrows, T.ncols);
        A->build(T, values_of<Value>(T));
        x = varied_vector(problem.from_the_left ? T.nrows : T.ncols);
        y = vector(problem.from_the_left ? T.ncols : T.nrows);
        if (problem.loop == Loop::Inserts || problem.loop == Loop::Removals || problem.loop == Loop::Product)
            changes();
        else if (problem.loop == Loop::ConjugateGradients)
            solver();
        else
            new_values();
    }

    // A matrix is judged by its product with x.
    Tuples result() {
        if (C && problem.loop != Loop::ApplyAndProduct) multiply(C->matrix);
        return y->tuples();
    }

  private:
    using Held = std::unique_ptr<Object<Value>>;
    const Api api;
    const Problem problem;
    Held A, C, D, x, y, line, r, p, q, t;
    std::mt19937_64 random{1};
    const GrB_Index *const all = NAMED(GrB_ALL);
    const GrB_Semiring semiring = typed<GrB_Semiring>("GrB_PLUS_TIMES_SEMIRING_");
    const GrB_BinaryOp plus = typed<GrB_BinaryOp>("GrB_PLUS_"), times = typed<GrB_BinaryOp>("GrB_TIMES_");
    decltype(GrB_mxv) *const mxv = FUNCTION(GrB_mxv);
    decltype(GrB_vxm) *const vxm = FUNCTION(GrB_vxm);

    template <class Handle> Handle typed(const std::string &name) { return *api.find<Handle>(name + suffix<Value>); }
    Held matrix(uint64_t nrows, uint64_t ncols) { return std::make_unique<Object<Value>>(api, false, nrows, ncols); }
    Held vector(uint64_t size) { return std::make_unique<Object<Value>>(api, true, 1, size); }

    // Entry i is i + 1.
    Held varied_vector(uint64_t size) {
        Held v = vector(size);
        CALL(GrB_Vector_assign_FP64, v->vector, nullptr, nullptr, 0, all, size, nullptr);
        CALL(GrB_Vector_apply_IndexOp_INT64, v->vector, nullptr, nullptr, NAMED(GrB_ROWINDEX_INT64), v->vector, 1,
             nullptr);
        return v;
    }

    void multiply(GrB_Matrix M) {
        api.check(problem.from_the_left ? vxm(y->vector, nullptr, nullptr, semiring, x->vector, M, nullptr)
                                        : mxv(y->vector, nullptr, nullptr, semiring, M, x->vector, nullptr));
        y->wait();
    }

    void add_to(GrB_Matrix M) {
        step = [this, M, add = FUNCTION(GrB_Matrix_eWiseAdd_BinaryOp)] {
            api.check(add(C->matrix, nullptr, nullptr, plus, A->matrix, M, nullptr));
            C->wait();
        };
    }

    void new_values() {
        const Tuples &T = *problem.left;
        const auto apply = FUNCTION(GrB_Matrix_apply_BinaryOp2nd_FP32);
        C = matrix(T.nrows, T.ncols);
        D = matrix(T.nrows, T.ncols);
        if (problem.loop == Loop::Add) {
            api.check(apply(D->matrix, nullptr, nullptr, times, A->matrix, 2, nullptr));
            add_to(D->matrix);
        } else if (problem.loop == Loop::Scale) {
            CALL(GrB_Matrix_free, &D->matrix);
            CALL(GrB_Matrix_diag, &D->matrix, x->vector, 0);
            step = [this, mxm = FUNCTION(GrB_mxm)] {
                const bool rows = problem.from_the_left;
                api.check(mxm(C->matrix, nullptr, nullptr, semiring, (rows ? D : A)->matrix, (rows ? A : D)->matrix,
                              nullptr));
                C->wait();
            };
        } else {
            step = [this, apply] {
                api.check(apply(C->matrix, nullptr, nullptr, times, A->matrix, 2, nullptr));
                problem.loop == Loop::Apply ? C->wait() : multiply(C->matrix);
            };
        }
    }

    // The positions are drawn beforehand, since fetching a random entry's takes longer than removing it.
    void changes() {
        const Tuples &T = *problem.left;
        std::vector<std::pair<uint64_t, uint64_t>> positions(problem.loop == Loop::Product ? 0 : drawn_changes);
        for (auto &[row, col] : positions) {
            const uint64_t drawn = random();
            row = problem.loop == Loop::Inserts ? drawn % T.nrows : T.rows[drawn % T.size()];
            col = problem.loop == Loop::Inserts ? random() % T.ncols : T.cols[drawn % T.size()];
        }
        step = [this, positions, made = size_t{0}, set = FUNCTION(GrB_Matrix_setElement_FP32),
                remove = FUNCTION(GrB_Matrix_removeElement)]() mutable {
            for (int change = 0; change < changes_per_step && !positions.empty(); change++) {
                const auto [row, col] = positions[made++ % positions.size()];
                api.check(problem.loop == Loop::Inserts ? set(A->matrix, 1, row, col) : remove(A->matrix, row, col));
            }
            multiply(A->matrix);
        };
    }

    // In plain calls, with C scalars.
    void solver() {
        const uint64_t n = problem.left->nrows;
        for (Held *v : {&r, &p, &q, &t}) *v = vector(n);
        step = [this, n, assign = FUNCTION(GrB_Vector_assign), fill = FUNCTION(GrB_Vector_assign_FP64),
                scale = FUNCTION(GrB_Vector_apply_BinaryOp1st_FP64), add = FUNCTION(GrB_Vector_eWiseAdd_BinaryOp),
                pair = FUNCTION(GrB_Vector_eWiseMult_BinaryOp), reduce = FUNCTION(GrB_Vector_reduce_FP64),
                sum = NAMED(GrB_PLUS_MONOID_FP64)] {
            const auto dot = [&](const Held &u, const Held &v) {
                double result = 0;
                api.check(pair(t->vector, nullptr, nullptr, times, u->vector, v->vector, nullptr));
                api.check(reduce(&result, nullptr, sum, t->vector, nullptr));
                return result;
            };
            api.check(fill(y->vector, nullptr, nullptr, 0, all, n, nullptr));
            for (const Held *v : {&r, &p})
                api.check(assign((*v)->vector, nullptr, nullptr, x->vector, all, n, nullptr));
            double square = dot(r, r);
            for (int iteration = 0; iteration < solver_iterations && square > 0; iteration++) {
                api.check(mxv(q->vector, nullptr, nullptr, semiring, A->matrix, p->vector, nullptr));
                const double length = square / dot(p, q);
                api.check(scale(y->vector, nullptr, plus, times, length, p->vector, nullptr));
                api.check(scale(r->vector, nullptr, plus, times, -length, q->vector, nullptr));
                const double before = std::exchange(square, dot(r, r));
                api.check(scale(p->vector, nullptr, nullptr, times, square / before, p->vector, nullptr));
                api.check(add(p->vector, nullptr, nullptr, plus, p->vector, r->vector, nullptr));
            }
            y->wait();
        };
    }

    void write_line(uint64_t number) {
        const uint64_t length = problem.length;
        if (problem.tall)
            CALL(GrB_Col_assign, A->matrix, nullptr, nullptr, line->vector, all, length, number, nullptr);
        else
            CALL(GrB_Row_assign, A->matrix, nullptr, nullptr, line->vector, number, all, length, nullptr);
    }

    // Entry (i, j) is j + 1.
    void dense() {
        const uint64_t nrows = problem.tall ? problem.length : basis_lines;
        const uint64_t ncols = problem.tall ? basis_lines : problem.length;
        A = matrix(nrows, ncols);
        CALL(GrB_Matrix_assign_FP64, A->matrix, nullptr, nullptr, 0, all, nrows, all, ncols, nullptr);
        CALL(GrB_Matrix_apply_IndexOp_INT64, A->matrix, nullptr, nullptr, NAMED(GrB_COLINDEX_INT64), A->matrix, 1,
             nullptr);
        x = varied_vector(problem.from_the_left ? nrows : ncols);
        y = vector(problem.from_the_left ? ncols : nrows);
        step = [this] { multiply(A->matrix); };
        if (problem.loop == Loop::Add) {
            C = matrix(nrows, ncols);
            D = matrix(nrows, ncols);
            CALL(GrB_Matrix_apply_BinaryOp2nd_FP64, D->matrix, nullptr, nullptr, times, A->matrix, 2, nullptr);
            add_to(D->matrix);
        } else if (problem.loop == Loop::Line) {
            line = varied_vector(problem.length);
            y = vector(problem.length);
            step = [this, transposing = problem.tall ? nullptr : NAMED(GrB_DESC_T0)] {
                const uint64_t number = random() % basis_lines;
                write_line(number);
                CALL(GrB_Col_extract, y->vector, nullptr, nullptr, A->matrix, all, problem.length, number, transposing);
                y->wait();
            };
        }
    }
};

template <class Value> class LoopJob : public Job {
  public:
    LoopJob(const Api &library, const Problem &given) : api(library), problem(given) { restart(); }

    void run() override { state->step(); }

    // Libraries have made different numbers of steps by now, so the loop starts again.
    Tuples result() override {
        if (problem.loop == Loop::Inserts || problem.loop == Loop::Removals) restart();
        for (int step = 0; step < checked_steps; step++) run();
        return state->result();
    }

  private:
    const Api api;
    const Problem problem;
    std::unique_ptr<State<Value>> state;

    void restart() {
        state = nullptr;
        state = std::make_unique<State<Value>>(api, problem);
    }
};

} // namespace

std::unique_ptr<Job> loop_job(const Api &api, const Problem &problem) {
    if (problem.fp64) return std::make_unique<LoopJob<double>>(api, problem);
    return std::make_unique<LoopJob<float>>(api, problem);
}
