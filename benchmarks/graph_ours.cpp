// The calls of algorithms.h.
#include "graph_job.h"

#include <algorithms.h>

namespace {

class OurGraphJob : public GraphJob {
  public:
    OurGraphJob(const Api &library, const Problem &given) : GraphJob(library, given) {}

  private:
    template <class Function, class... Arguments> Held call(Function algorithm, Arguments... arguments) {
        Held result = new_vector("FP64");
        GrB_Vector_free(&result->vector);
        check(algorithm(&result->vector, arguments...));
        return result;
    }

    Held bfs(uint64_t source) override { return call(clgb_bfs, nullptr, A->matrix, source); }
    Held sssp(uint64_t source) override { return call(clgb_sssp, A->matrix, source); }
    Held pagerank() override { return call(clgb_pagerank, A->matrix, damping, pagerank_iterations); }
    Held wcc() override { return call(clgb_wcc, A->matrix); }
    Held lcc() override { return call(clgb_lcc, A->matrix); }
    Held cdlp() override { return call(clgb_cdlp, A->matrix, cdlp_iterations); }

    uint64_t triangles() override {
        uint64_t count;
        check(clgb_triangles(&count, A->matrix));
        return count;
    }
};

} // namespace

std::unique_ptr<Job> our_graph_job(const Api &api, const Problem &problem) {
    return std::make_unique<OurGraphJob>(api, problem);
}
