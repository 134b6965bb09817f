#include "libraries.h"

#include <cholmod.h>
#include <stdexcept>
#include <zlib.h>

namespace {

using File = std::unique_ptr<FILE, int (*)(FILE *)>;

class ReadJob : public Job {
  public:
    explicit ReadJob(std::string file) : path(std::move(file)) {
        cholmod_l_start(&common);
        common.prefer_binary = 1; // or a symmetric pattern gets the values of a Laplacian
        if (path.size() > 3 && path.compare(path.size() - 3, 3, ".gz") == 0) unzip();
    }
    ReadJob(const ReadJob &) = delete;
    ReadJob &operator=(const ReadJob &) = delete;
    ~ReadJob() override {
        cholmod_l_free_triplet(&triplet, &common);
        cholmod_l_finish(&common);
    }

    // Stops at unsorted triplets, which is the least that this reader can be asked to do.
    void run() override {
        cholmod_l_free_triplet(&triplet, &common);
        const File file(unzipped.empty() ? fopen(path.c_str(), "r") : fmemopen(unzipped.data(), unzipped.size(), "r"),
                        fclose);
        int kind = 0;
        void *matrix = file ? cholmod_l_read_matrix(file.get(), 0, &kind, &common) : nullptr;
        if (!matrix) throw std::runtime_error("SuiteSparse cannot read " + path);
        if (kind == CHOLMOD_DENSE) {
            auto *dense = static_cast<cholmod_dense *>(matrix);
            cholmod_l_free_dense(&dense, &common);
            throw std::runtime_error(path + " is an array file; run `clgb convert` on it first");
        }
        triplet = static_cast<cholmod_triplet *>(matrix);
    }

    // CHOLMOD sorts by column, so the transpose has our order.
    Tuples result() override {
        if (triplet->xtype != CHOLMOD_REAL) throw std::runtime_error(path + " is not a real matrix");
        cholmod_sparse *stored = cholmod_l_triplet_to_sparse(triplet, 0, &common);
        cholmod_sparse *general = cholmod_l_copy(stored, 0, 1, &common);
        cholmod_sparse *by_row = cholmod_l_transpose(general, 1, &common);
        cholmod_l_free_sparse(&stored, &common);
        cholmod_l_free_sparse(&general, &common);
        if (!by_row) throw std::runtime_error("SuiteSparse cannot convert " + path);
        const auto *offsets = static_cast<const int64_t *>(by_row->p);
        const auto *cols = static_cast<const int64_t *>(by_row->i);
        const auto *values = static_cast<const double *>(by_row->x);
        const int64_t count = offsets[by_row->ncol];
        Tuples tuples{false,
                      by_row->ncol,
                      by_row->nrow,
                      rows_from(offsets, by_row->ncol),
                      {cols, cols + count},
                      {values, values + count}};
        cholmod_l_free_sparse(&by_row, &common);
        return tuples;
    }

  private:
    const std::string path;
    std::string unzipped;
    cholmod_common common{};
    cholmod_triplet *triplet = nullptr;

    void unzip() {
        const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rb"), gzclose);
        char block[1 << 16];
        for (int length; file && (length = gzread(file.get(), block, sizeof block)) > 0;)
            unzipped.append(block, size_t(length));
    }
};

class CholmodLibrary : public Library {
  public:
    std::string name() const override { return "CHOLMOD"; }
    bool offers(Operation operation, Form form) const override {
        return operation == Operation::Read && form == Form::Plain;
    }
    std::unique_ptr<Job> prepare(const Problem &problem) override { return std::make_unique<ReadJob>(problem.path); }
};

} // namespace

std::unique_ptr<Library> cholmod_library() { return std::make_unique<CholmodLibrary>(); }

Tuples read_with_cholmod(const std::string &path) {
    ReadJob job(path);
    job.run();
    return job.result();
}
