#pragma once

#include "problem.h"

// One line of a dataset list: a file, "generate:RECIPE", or, for the vector and dense suites, a length.
// It loads on first use, and holds its data until it is unloaded.
class Dataset {
  public:
    Dataset(const std::string &line, const std::string &folder);
    Dataset(const Dataset &) = delete;
    Dataset &operator=(const Dataset &) = delete;
    ~Dataset() { unload(); }

    const std::string name;

    Operand matrix();
    Operand transpose();
    // A generated matrix is written to a temporary file.
    std::string file();
    uint64_t entry_count() const;
    void unload();

  private:
    const std::string recipe, path;
    std::string temporary;
    Operand loaded, transposed;
};

std::vector<std::string> read_dataset_list(const std::string &path);

// Has one entry, at a random place, in each block of `spacing` positions; so 1 gives a full vector.
Operand random_vector(uint64_t size, uint64_t spacing, uint64_t seed);
Operand random_full_matrix(uint64_t nrows, uint64_t ncols, uint64_t seed);
// Vertices of the largest weakly connected component that have an edge out.
Array<uint64_t> random_sources(const Tuples &graph, size_t count);
