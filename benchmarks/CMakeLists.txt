enable_language(CXX)
find_package(benchmark REQUIRED)
option(CLGB_WITH_CUSPARSE "Time cuSPARSE too, if the CUDA toolkit is found" ON)
if(CLGB_WITH_CUSPARSE)
    find_package(CUDAToolkit QUIET)
endif()

add_executable(bench main.cpp suites.cpp problem.cpp datasets.cpp graphblas_library.cpp graphblas_binary.cpp
                     graphblas_unary.cpp graphblas_transfer.cpp graphblas_loops.cpp graph_ours.cpp graph_suitesparse.cpp
                     graphblas_extensions.cpp cholmod_library.cpp copy_library.cpp traversal_library.cpp)
embed_kernels(bench ${CMAKE_CURRENT_SOURCE_DIR}/kernels)
set_target_properties(bench PROPERTIES CXX_STANDARD 17)
target_link_libraries(bench PRIVATE clgraphblas cholmod benchmark::benchmark OpenCL::OpenCL ZLIB::ZLIB
                                    Threads::Threads ${CMAKE_DL_LIBS})
if(TARGET CUDA::cusparse)
    target_sources(bench PRIVATE cusparse_library.cpp cuda_loops.cpp)
    target_compile_definitions(bench PRIVATE WITH_CUSPARSE)
    target_link_libraries(bench PRIVATE CUDA::cusparse CUDA::cublas CUDA::cudart)
endif()

if(TARGET clgraphblas_mpi)
    add_executable(bench_mpi mpi_product.c)
    target_link_libraries(bench_mpi PRIVATE clgraphblas_mpi)
endif()
