// What the two libraries' graph algorithms share: the graph, and the results that a run leaves.
#pragma once

#include "graphblas_object.h"

class GraphJob : public Job {
  public:
    static constexpr double damping = 0.85;
    static constexpr int pagerank_iterations = 20, cdlp_iterations = 10;

    void run() final {
        results.clear();
        if (problem.algorithm == Algorithm::Triangles) triangle_count = triangles();
        if (problem.algorithm == Algorithm::Bfs)
            for (const uint64_t source : problem.lines) keep(bfs(source));
        if (problem.algorithm == Algorithm::Sssp) keep(sssp(problem.lines.at(0)));
        if (problem.algorithm == Algorithm::Pagerank) keep(pagerank());
        if (problem.algorithm == Algorithm::Wcc) keep(wcc());
        if (problem.algorithm == Algorithm::Lcc) keep(lcc());
        if (problem.algorithm == Algorithm::Cdlp) keep(cdlp());
    }

    // Several searches give one sum, in which each has a weight of its own.
    Tuples result() final {
        if (results.empty()) return {true, 1, 1, {}, {0}, {double(triangle_count)}};
        if (results.size() == 1) return results[0]->tuples();
        Array<double> sums(n, 0);
        for (size_t i = 0; i < results.size(); i++) {
            const Tuples levels = results[i]->tuples();
            for_indices(levels.size(),
                        [&](size_t k) { sums[levels.cols[k]] += double(i + 1) * (levels.values[k] + 1); });
        }
        return {true, 1, n, {}, array_of<uint64_t>(n, [](size_t v) { return v; }), std::move(sums)};
    }

  protected:
    using Held = std::unique_ptr<Object<double>>;
    const Api api;
    const Problem problem;
    const uint64_t n;
    const Held A;

    GraphJob(const Api &library, const Problem &given)
        : api(library), problem(given), n(std::max(given.left->nrows, given.left->ncols)),
          A(new_matrix(problem.algorithm == Algorithm::Sssp ? "FP64" : "BOOL")) {
        if (problem.algorithm == Algorithm::Sssp)
            A->build(*problem.left, problem.left->values);
        else
            A->build_pattern(*problem.left);
    }

    Held new_vector(const std::string &type) const { return std::make_unique<Object<double>>(api, true, 1, n, type); }
    Held new_matrix(const std::string &type) const { return std::make_unique<Object<double>>(api, false, n, n, type); }

    virtual Held bfs(uint64_t source) = 0;
    virtual Held sssp(uint64_t source) = 0;
    virtual Held pagerank() = 0;
    virtual Held wcc() = 0;
    virtual uint64_t triangles() = 0;
    virtual Held lcc() = 0;
    virtual Held cdlp() = 0;

  private:
    std::vector<Held> results;
    uint64_t triangle_count = 0;

    void keep(Held vector) {
        vector->wait();
        results.push_back(std::move(vector));
    }
};

std::unique_ptr<Job> our_graph_job(const Api &api, const Problem &problem);
std::unique_ptr<Job> suitesparse_graph_job(const Api &api, const Problem &problem);
