// What is timed, described once for every library.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

// Entries sorted by row, then column. A vector is one row, and leaves `rows` empty.
struct Tuples {
    bool is_vector = false;
    uint64_t nrows = 0, ncols = 0;
    std::vector<uint64_t> rows, cols;
    std::vector<double> values;

    size_t size() const { return cols.size(); }
    uint64_t row(size_t k) const { return is_vector ? 0 : rows[k]; }
};

using Operand = std::shared_ptr<const Tuples>;

// With a mask, which is structural, Mxm multiplies by the transpose. A peer without map2 computes the same sum with its
// eWiseAdd.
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
    Transpose,
    Elements,
    Upload,
    Download,
    Read,
    Copy
};

enum class Direction { Chosen, Push, Pull };

struct Problem {
    Operation operation = Operation::Copy;
    Operand left, right, mask;
    Direction direction = Direction::Chosen; // Mxv and Vxm, in this library
    bool complement = false;                 // Mxv and Vxm: of the mask's structure, with replace
    bool fp64 = false;
    bool accumulate = false;     // with max, so that repeating the call changes nothing
    bool keep_sparse = false;    // vectors stay sparse whatever their density
    bool shuffled = false;       // Elements: in random order
    bool user_operators = false; // plus and times are given as text, in FP32
    unsigned fresh_products = 0; // Mxv: if not 0, a run is this many products with a matrix that has no caches yet
    std::string path;            // Read
    unsigned threads = 0;        // Read
    size_t copy_bytes = 0;       // Copy

    size_t value_size() const { return fp64 ? sizeof(double) : sizeof(float); }
};

inline bool is_product(const Problem &problem) {
    return problem.operation == Operation::Mxv || problem.operation == Operation::Vxm;
}

inline bool is_unary(const Problem &problem) {
    return problem.operation == Operation::Apply || problem.operation == Operation::Select ||
           problem.operation == Operation::Reduce;
}

// A problem whose data is resident in one library.
class Job {
  public:
    virtual ~Job() = default;
    // One call, to completion.
    virtual void run() = 0;
    virtual Tuples result() = 0;
};

class Library {
  public:
    virtual ~Library() = default;
    // "Family" or "Family(setting)". The table of ratios takes a peer family's best setting.
    virtual std::string name() const = 0;
    virtual bool offers(Operation operation, bool plain) const = 0;
    virtual std::unique_ptr<Job> prepare(const Problem &problem) = 0;
};

// Entries that the operation reads, and the fewest bytes that it must move with 32-bit indices.
struct Work {
    double entries, bytes;
};
Work work_of(const Problem &problem, size_t result_size);

// Throws unless the results agree to within the rounding error that the problem allows.
void require_agreement(const Problem &problem, const Tuples &got, const Tuples &expected);
