// The yardsticks are written on OpenCL itself, so that they owe nothing to the library that they measure.
#pragma once

#include "libraries.h"

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
#include <stdexcept>

inline void require(cl_int status) {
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

inline cl_device_id device_named(const std::string &wanted) {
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

// A queue and a built program.
struct Session {
    Owned<cl_context> context;
    Owned<cl_command_queue> queue;
    Owned<cl_program> program;

    Session(cl_device_id device, const char *source, const char *options)
        : context(make(clCreateContext, clReleaseContext, nullptr, 1U, &device, nullptr, nullptr)),
          queue(make(clCreateCommandQueue, clReleaseCommandQueue, context.get(), device, 0U)),
          program(make(clCreateProgramWithSource, clReleaseProgram, context.get(), 1U, &source, nullptr)) {
        require(clBuildProgram(program.get(), 1, &device, options, nullptr, nullptr));
    }

    Owned<cl_kernel> kernel(const char *name) const {
        return make(clCreateKernel, clReleaseKernel, program.get(), name);
    }

    Owned<cl_mem> buffer(size_t bytes) const {
        return make(clCreateBuffer, clReleaseMemObject, context.get(), cl_mem_flags(CL_MEM_READ_WRITE), bytes, nullptr);
    }

    template <class... Arguments>
    void launch(cl_kernel which, size_t groups, size_t group, Arguments... arguments) const {
        const size_t items = groups * group;
        cl_uint position = 0;
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
        (require(clSetKernelArg(which, position++, sizeof arguments, &arguments)), ...);
        require(clEnqueueNDRangeKernel(queue.get(), which, 1, nullptr, &items, &group, 0, nullptr, nullptr));
    }
};
