// BFS and shortest paths by one hand-written kernel: what a search costs when its loop stays on the device.
#include "opencl_objects.h"

#include "kernel_sources.h"

#include <numeric>

namespace {

class TraversalJob : public Job {
  public:
    TraversalJob(cl_device_id device, size_t group_count, const Problem &problem)
        : session(device, kernel_traversal, group_count > 1 ? "-cl-std=CL1.2 -DNVIDIA" : "-cl-std=CL1.2"),
          groups(group_count), n(cl_uint(std::max(problem.left->nrows, problem.left->ncols))),
          source(cl_uint(problem.lines.at(0))) {
        const Tuples &A = *problem.left;
        Array<cl_uint> starts(n + 1, 0);
        for_keys(A.rows, true, n, [&](size_t k) { starts[A.rows[k] + 1]++; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        offsets = upload(starts);
        cols = upload(converted<cl_uint>(A.cols));
        if (problem.algorithm == Algorithm::Sssp) weights = upload(converted<cl_uint>(A.values));
        width = cl_uint(std::max<size_t>(size_t(4096) * n / (A.size() + n), 1)); // for weights up to 255
        require(
            clGetKernelWorkGroupInfo(search.get(), device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group, &group, nullptr));
        group = std::min<size_t>(group, groups > 1 ? 512 : 1024);
    }

    void run() override {
        session.launch(start.get(), (n + group - 1) / group, group, n, source, distances.get(), stamps.get(),
                       queues.get(), counts.get());
        session.launch(search.get(), groups, group, n, width, offsets.get(), cols.get(), weights.get(), distances.get(),
                       stamps.get(), queues.get(), counts.get());
        require(clFinish(session.queue.get()));
    }

    Tuples result() override {
        Array<cl_uint> found(n);
        require(clEnqueueReadBuffer(session.queue.get(), distances.get(), CL_TRUE, 0, n * sizeof(cl_uint), found.data(),
                                    0, nullptr, nullptr));
        Tuples tuples{true, 1, n, {}, {}, {}};
        for (cl_uint v = 0; v < n; v++)
            if (found[v] != CL_UINT_MAX) {
                tuples.cols.push_back(v);
                tuples.values.push_back(found[v]);
            }
        return tuples;
    }

  private:
    Session session;
    const size_t groups;
    const cl_uint n, source;
    cl_uint width = 1;
    size_t group = 1;
    const Owned<cl_kernel> start = session.kernel("start"), search = session.kernel("search");
    Owned<cl_mem> offsets{nullptr, clReleaseMemObject}, cols{nullptr, clReleaseMemObject},
        weights{nullptr, clReleaseMemObject};
    const Owned<cl_mem> distances = words(n), stamps = words(size_t(2) * n), queues = words(size_t(4) * n),
                        counts = words(7);

    Owned<cl_mem> words(size_t count) const { return session.buffer((count + 1) * sizeof(cl_uint)); }

    Owned<cl_mem> upload(const Array<cl_uint> &items) {
        Owned<cl_mem> buffer = words(items.size());
        if (!items.empty())
            require(clEnqueueWriteBuffer(session.queue.get(), buffer.get(), CL_TRUE, 0, items.size() * sizeof(cl_uint),
                                         items.data(), 0, nullptr, nullptr));
        return buffer;
    }
};

class TraversalLibrary : public Library {
  public:
    TraversalLibrary(std::string device_name, size_t group_count)
        : device(std::move(device_name)), groups(group_count) {}
    std::string name() const override { return "one kernel(" + device + ", " + std::to_string(groups) + " groups)"; }
    bool offers(Operation operation, Form form) const override {
        return operation == Operation::Graph && form == Form::Plain;
    }
    std::unique_ptr<Job> prepare(const Problem &problem) override {
        return std::make_unique<TraversalJob>(device_named(device), groups, problem);
    }

  private:
    const std::string device;
    const size_t groups;
};

} // namespace

std::vector<std::unique_ptr<Library>> traversal_libraries(clgb_Context context) {
    constexpr size_t many_groups = 32;
    clgb_DeviceInfo device;
    check(clgb_Context_describe(context, &device, nullptr, nullptr));
    std::vector<std::unique_ptr<Library>> libraries;
    if (!device.is_gpu) return libraries;
    libraries.push_back(std::make_unique<TraversalLibrary>(device.name, 1));
    if (std::string(device.platform).find("NVIDIA") != std::string::npos && device.compute_units >= many_groups)
        libraries.push_back(std::make_unique<TraversalLibrary>(device.name, many_groups));
    return libraries;
}
