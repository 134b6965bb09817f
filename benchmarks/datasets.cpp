#include "datasets.h"

#include "libraries.h"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <random>
#include <unistd.h>

namespace {

std::string recipe_of(const std::string &line) {
    const std::string prefix = "generate:";
    return line.compare(0, prefix.size(), prefix) == 0 ? line.substr(prefix.size()) : "";
}

GrB_Matrix generate(const std::string &recipe) {
    GrB_Matrix A;
    check(clgb_Matrix_generate(&A, GrB_FP64, recipe.c_str()));
    return A;
}

Tuples transpose_of(const Tuples &A) {
    std::vector<size_t> next(A.ncols + 1);
    for_keys(A.cols, false, A.ncols, [&](size_t k) { next[A.cols[k] + 1]++; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    Tuples T{
        false, A.ncols, A.nrows, rows_from(next.data(), A.ncols), Array<uint64_t>(A.size()), Array<double>(A.size())};
    for_keys(A.cols, false, A.ncols, [&](size_t k) {
        const size_t place = next[A.cols[k]]++;
        T.cols[place] = A.rows[k];
        T.values[place] = A.values[k];
    });
    return T;
}

// A hash, so that the threads do not matter.
uint64_t random_bits(uint64_t seed, uint64_t k) {
    uint64_t bits = k + (seed << 48);
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return bits ^ bits >> 32;
}

Array<double> random_values(uint64_t count, uint64_t seed) {
    return array_of<double>(count, [=](uint64_t k) { return 0.5 + double(random_bits(seed, k) >> 41) / (1 << 23); });
}

} // namespace

Dataset::Dataset(const std::string &line, const std::string &folder)
    : name(recipe_of(line).empty() ? line : recipe_of(line)), recipe(recipe_of(line)),
      path(std::filesystem::path(folder) / line) {}

std::string Dataset::file() {
    if (recipe.empty()) {
        if (!std::filesystem::exists(path))
            throw std::runtime_error("there is no file " + path +
                                     "; datasets/download fetches those of the collection");
        return path;
    }
    if (temporary.empty()) {
        std::string pattern = std::filesystem::temp_directory_path() / "clgb-bench-XXXXXX";
        const int descriptor = mkstemp(pattern.data());
        if (descriptor < 0) throw std::runtime_error("cannot create " + pattern);
        close(descriptor);
        temporary = pattern;
        GrB_Matrix A = generate(recipe);
        const GrB_Info written = clgb_Matrix_write(A, temporary.c_str());
        GrB_Matrix_free(&A);
        check(written);
    }
    return temporary;
}

Operand Dataset::matrix() {
    if (!loaded)
        loaded = std::make_shared<Tuples>(recipe.empty() ? read_with_cholmod(file()) : take_tuples(generate(recipe)));
    return loaded;
}

Operand Dataset::transpose() {
    if (!transposed) transposed = std::make_shared<Tuples>(transpose_of(*matrix()));
    return transposed;
}

uint64_t Dataset::entry_count() const {
    if (name.find_first_not_of("0123456789") != std::string::npos)
        throw std::runtime_error("this suite lists numbers, not \"" + name + "\"");
    return std::stoull(name);
}

void Dataset::unload() {
    loaded = transposed = nullptr;
    if (!temporary.empty()) unlink(temporary.c_str());
    temporary.clear();
}

std::vector<std::string> read_dataset_list(const std::string &path) {
    char **names;
    size_t count;
    check(clgb_Datasets_read(&names, &count, path.c_str()));
    std::vector<std::string> lines(names, names + count);
    clgb_Datasets_free(&names, count);
    return lines;
}

Operand random_vector(uint64_t size, uint64_t spacing, uint64_t seed) {
    const uint64_t count = size / spacing;
    const auto place = [=](uint64_t k) { return k * spacing + uint32_t(random_bits(seed, k)) % spacing; };
    return std::make_shared<Tuples>(
        Tuples{true, 1, size, {}, array_of<uint64_t>(count, place), random_values(count, seed)});
}

Operand random_full_matrix(uint64_t nrows, uint64_t ncols, uint64_t seed) {
    const uint64_t count = nrows * ncols;
    return std::make_shared<Tuples>(
        Tuples{false, nrows, ncols, array_of<uint64_t>(count, [=](uint64_t k) { return k / ncols; }),
               array_of<uint64_t>(count, [=](uint64_t k) { return k % ncols; }), random_values(count, seed)});
}

Array<uint64_t> random_sources(const Tuples &graph, size_t count) {
    if (graph.size() == 0) throw std::runtime_error("the graph has no edges");
    std::vector<uint32_t> parent(std::max(graph.nrows, graph.ncols));
    std::iota(parent.begin(), parent.end(), 0);
    const auto root = [&](uint64_t v) {
        while (parent[v] != v) v = parent[v] = parent[parent[v]];
        return uint32_t(v);
    };
    for (size_t k = 0; k < graph.size(); k++) {
        const auto [low, high] = std::minmax({root(graph.rows[k]), root(graph.cols[k])});
        parent[high] = low;
    }
    std::vector<uint64_t> starts;
    std::unique_copy(graph.rows.begin(), graph.rows.end(), std::back_inserter(starts));
    std::vector<uint32_t> sizes(parent.size());
    for (const uint64_t v : starts) sizes[root(v)]++;
    const auto largest = std::max_element(sizes.begin(), sizes.end()) - sizes.begin();
    Array<uint64_t> sources;
    for (std::mt19937_64 random(1); sources.size() < count;)
        if (const uint64_t v = starts[random() % starts.size()]; root(v) == largest) sources.push_back(v);
    return sources;
}
