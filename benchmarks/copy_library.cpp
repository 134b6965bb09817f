// Written on OpenCL itself, so that the yardstick owes nothing to the library that it measures.
#include "libraries.h"

#include "kernel_sources.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdexcept>

namespace {

void require(cl_int status) {
    if (status != CL_SUCCESS) throw std::runtime_error("OpenCL error " + std::to_string(status));
}

template <class Handle> using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

template <class Handle, class Create, class... Arguments>
Owned<Handle> make(Create create, cl_int (*release)(Handle), Arguments... arguments) {
    cl_int status = CL_SUCCESS;
    Owned<Handle> handle(create(arguments..., &status), release);
    require(status);
    return handle;
}

cl_device_id device_named(const std::string &wanted) {
    constexpr cl_uint most = 64;
    cl_platform_id platforms[most];
    cl_uint platform_count = 0;
    require(clGetPlatformIDs(most, platforms, &platform_count));
    for (cl_uint p = 0; p < std::min(platform_count, most); p++) {
        cl_device_id devices[most];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, most, devices, &count);
        for (cl_uint d = 0; d < std::min(count, most); d++) {
            char name[256] = "";
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, nullptr);
            if (wanted == name) return devices[d];
        }
    }
    throw std::runtime_error("there is no device " + wanted);
}

class CopyJob : public Job {
  public:
    CopyJob(cl_device_id chosen, size_t bytes)
        : device(chosen), items((bytes / sizeof(cl_uint4) + group - 1) / group * group) {
        require(clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr));
        kernel = make(clCreateKernel, clReleaseKernel, program.get(), "copy");
        cl_mem buffers[] = {from.get(), to.get()};
        for (cl_uint i = 0; i < 2; i++) require(clSetKernelArg(kernel.get(), i, sizeof(cl_mem), &buffers[i]));
        std::vector<uint64_t> noise(2 * items);
        for (size_t i = 0; i < noise.size(); i++) noise[i] = i * 0x9e3779b97f4a7c15U;
        require(clEnqueueWriteBuffer(queue.get(), from.get(), CL_TRUE, 0, items * sizeof(cl_uint4), noise.data(), 0,
                                     nullptr, nullptr));
    }

    void run() override {
        require(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &items, &group, 0, nullptr, nullptr));
        require(clFinish(queue.get()));
    }

    Tuples result() override { return {}; }

  private:
    static constexpr size_t group = 256;
    cl_device_id device;
    const size_t items;
    const char *source = kernel_copy;
    Owned<cl_context> context = make(clCreateContext, clReleaseContext, nullptr, 1U, &device, nullptr, nullptr);
    Owned<cl_command_queue> queue = make(clCreateCommandQueue, clReleaseCommandQueue, context.get(), device, 0U);
    Owned<cl_program> program = make(clCreateProgramWithSource, clReleaseProgram, context.get(), 1U, &source, nullptr);
    Owned<cl_kernel> kernel{nullptr, clReleaseKernel};
    Owned<cl_mem> from = new_buffer(), to = new_buffer();

    Owned<cl_mem> new_buffer() {
        return make(clCreateBuffer, clReleaseMemObject, context.get(), cl_mem_flags(CL_MEM_READ_WRITE),
                    items * sizeof(cl_uint4), nullptr);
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
