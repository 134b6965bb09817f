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

    // Not zeros, which a device may compress.
    Owned<cl_mem> filled_buffer() const {
        const Array<uint64_t> noise =
            array_of<uint64_t>(2 * groups * group, [](size_t k) { return k * 0x9e3779b97f4a7c15U; });
        const size_t bytes = noise.size() * sizeof noise[0];
        Owned<cl_mem> buffer = session.buffer(bytes);
        require(clEnqueueWriteBuffer(session.queue.get(), buffer.get(), CL_TRUE, 0, bytes, noise.data(), 0, nullptr,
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
