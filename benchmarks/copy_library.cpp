// The bandwidth that no operation can beat.
#include "opencl_objects.h"

#include "kernel_sources.h"

namespace {

class CopyJob : public Job {
  public:
    CopyJob(cl_device_id device, size_t bytes)
        : session(device, kernel_copy, "-cl-std=CL1.2"), groups(std::max<size_t>(bytes / sizeof(cl_uint4) / group, 1)) {
    }

    void run() override {
        session.launch(kernel.get(), groups, group, from.get(), to.get());
        require(clFinish(session.queue.get()));
    }

    Tuples result() override { return {}; }

  private:
    static constexpr size_t group = 256;
    const Session session;
    const size_t groups;
    const Owned<cl_kernel> kernel = session.kernel("copy");
    const Owned<cl_mem> from = filled_buffer(), to = filled_buffer();

    // Memory that has never been written may not exist yet.
    Owned<cl_mem> filled_buffer() const {
        const size_t bytes = groups * group * sizeof(cl_uint4);
        const cl_uint pattern = 1;
        Owned<cl_mem> buffer = session.buffer(bytes);
        require(clEnqueueFillBuffer(session.queue.get(), buffer.get(), &pattern, sizeof pattern, 0, bytes, 0, nullptr,
                                    nullptr));
        return buffer;
    }
};

class CopyLibrary : public Library {
  public:
    explicit CopyLibrary(std::string device_name) : device(std::move(device_name)) {}
    std::string name() const override { return "copy(" + device + ")"; }
    bool offers(Operation operation, Form /*form*/) const override { return operation == Operation::Copy; }
    std::unique_ptr<Job> prepare(const Problem &problem) override {
        return std::make_unique<CopyJob>(device_named(device), problem.copy_bytes);
    }

  private:
    const std::string device;
};

} // namespace

std::unique_ptr<Library> copy_library(clgb_Context context) {
    clgb_DeviceInfo device;
    check(clgb_Context_describe(context, &device, nullptr, nullptr));
    return std::make_unique<CopyLibrary>(device.name);
}
