// What is timed, described once for every library.
#pragma once

#include "arrays.h"

#include <memory>
#include <string>

// Entries sorted by row, then column. A vector is one row, and leaves `rows` empty.
struct Tuples {
    bool is_vector = false;
    uint64_t nrows = 0, ncols = 0;
    Array<uint64_t> rows, cols;
    Array<double> values;

    size_t size() const { return cols.size(); }
    uint64_t row(size_t k) const { return is_vector ? 0 : rows[k]; }

    void append(uint64_t i, uint64_t j, double value) {
        rows.push_back(i);
        cols.push_back(j);
        values.push_back(value);
    }
};

using Operand = std::shared_ptr<const Tuples>;

template <class Change> Operand with_values(const Tuples &A, const Change &change) {
    return std::make_shared<Tuples>(Tuples{A.is_vector, A.nrows, A.ncols, converted<uint64_t>(A.rows),
                                           converted<uint64_t>(A.cols),
                                           array_of<double>(A.size(), [&](size_t k) { return change(A.values[k]); })});
}

// With a mask, which is structural, Mxm multiplies by the transpose. A peer without map2 computes the same sum with its
// eWiseAdd. Extract is left(lines, lines), and Assign writes `right` there.
enum class Operation {
    Mxv,
    Vxm,
    Mxm,
    Add,
    Mult,
    Map2,
    Apply,
    Select,
    Reduce,
    ReduceRows,
    Extract,
    Assign,
    Kronecker,
    Transpose,
    Elements,
    Upload,
    Download,
    Read,
    Graph,
    Loop,
    Extension,
    Copy
};

enum class Algorithm { Bfs, Sssp, Pagerank, Wcc, Triangles, Lcc, Cdlp };
// One step of a loop, on `left`, or without it on a full matrix of basis_lines long lines. Inserts and Removals end
// with a product, and Line assigns a line and extracts it again. The solver starts from 0, with b(i) = i + 1.
enum class Loop { Product, Apply, ApplyAndProduct, Scale, Add, Inserts, Removals, Line, ConjugateGradients };
constexpr int changes_per_step = 100, checked_steps = 3, solver_iterations = 20;
constexpr uint64_t basis_lines = 31;

// Subassign writes `right` to left(lines, lines), under its own mask. The tiles are 2 x 2, and Repack unpacks CSR and
// packs it again.
enum class Extension { Subassign, Sort, TopK, Split, Concat, Reshape, Diagonal, Select, Repack };
constexpr int top_entries = 4;

enum class Direction { Chosen, Push, Pull };
enum class Semiring { PlusTimes, MinPlus, OrAnd };

// cuSPARSE and CHOLMOD can do only a few forms of an operation: unmasked, plus-times, on whole matrices, with one
// thread.
enum class Form { Plain, Coo, FullOperand, Other };

struct Problem {
    Operation operation = Operation::Copy;
    Operand left, right, mask;
    Array<uint64_t> lines; // for Graph, the sources
    Algorithm algorithm = Algorithm::Bfs;
    Semiring semiring = Semiring::PlusTimes; // Mxv and Vxm; the operands of OrAnd are stored as bool
    Direction direction = Direction::Chosen; // Mxv and Vxm, in this library
    bool complement = false;                 // Mxv and Vxm: of the mask's structure, with replace
    bool fp64 = false;
    bool accumulate = false;     // with max, so that repeating the call changes nothing
    bool keep_sparse = false;    // vectors stay sparse whatever their density
    bool shuffled = false;       // Elements and Upload: in random order
    bool coo = false;            // the left matrix is pinned to COO
    bool pattern = false;        // the left matrix stores one value for all its entries
    bool triangle = false;       // Select: by position, not by value
    bool user_operators = false; // plus and times are given as text, in FP32
    unsigned fresh_products = 0; // Mxv: if not 0, a run is this many products with a matrix that has no caches yet
    std::string path;            // Read
    unsigned threads = 0;        // Read
    size_t copy_bytes = 0;       // Copy
    Extension extension = Extension::Sort;
    Loop loop = Loop::Product;
    bool from_the_left = false; // Loop: the vector, or the diagonal, comes before the matrix
    bool tall = false;          // Loop: the lines are columns
    uint64_t length = 0;        // Loop: of the lines

    size_t value_size() const { return semiring == Semiring::OrAnd ? 1 : fp64 ? sizeof(double) : sizeof(float); }
};

inline bool is_product(const Problem &problem) {
    return problem.operation == Operation::Mxv || problem.operation == Operation::Vxm;
}

// Its data is on the host when the clock starts or stops.
inline bool is_transfer(const Problem &problem) {
    return problem.operation == Operation::Elements || problem.operation == Operation::Upload ||
           problem.operation == Operation::Download || problem.operation == Operation::Read;
}

// A problem whose data is resident in one library.
class Job {
  public:
    virtual ~Job() = default;
    // One call, to completion.
    virtual void run() = 0;
    virtual Tuples result() = 0;

    // The next three are for a product with a vector.
    // Calls back to back, and one wait.
    virtual void run_queued(unsigned calls) {
        while (calls-- > 0) run();
    }
    // Drops what the library has prepared by itself, in the course of earlier calls.
    virtual void forget() {}
    // In this library, holds the calls to the general kernel, or lets go.
    virtual void hold_to_general(bool /*holds*/) {}
};

class Library {
  public:
    virtual ~Library() = default;
    // "Family" or "Family(setting)". The table of ratios takes a peer family's best setting.
    virtual std::string name() const = 0;
    virtual bool offers(Operation operation, Form form) const = 0;
    virtual std::unique_ptr<Job> prepare(const Problem &problem) = 0;
};

// The multiplications in an unmasked product of two matrices.
double term_count(const Problem &problem);

// Entries that the operation reads, and the fewest bytes that it must move with 32-bit indices.
struct Work {
    double entries, bytes;
};
Work work_of(const Problem &problem, size_t result_size);

// For a problem that sums terms by lines, the roundings that each line's results may be off by; otherwise empty.
Array<double> line_roundings(const Problem &problem);

// Throws unless the results agree to within the rounding error that the problem allows.
void require_agreement(const Problem &problem, const Array<double> &of_lines, const Tuples &got,
                       const Tuples &expected);
