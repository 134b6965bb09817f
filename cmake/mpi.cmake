# The optional library and program for MPI. Nothing else links it.
if(CLGB_USE_MPI)
    find_package(MPI 3.1 QUIET COMPONENTS C)
endif()
if(NOT CLGB_USE_MPI OR NOT MPI_C_FOUND)
    message(STATUS "Without MPI, there is no clgraphblas_mpi or clgb-mpi")
    return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS src/mpi/*.c)
set(shared_algorithms "/algorithms/(workspace|steps|iteration|bfs|sssp|pagerank|wcc)[.]")
add_library(clgraphblas_mpi SHARED ${mpi_sources} "$<FILTER:$<TARGET_OBJECTS:clgraphblas_objects>,INCLUDE,${shared_algorithms}>")
add_library(clgraphblas::mpi ALIAS clgraphblas_mpi)
set_target_properties(clgraphblas_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      C_VISIBILITY_PRESET hidden)
target_link_libraries(clgraphblas_mpi PUBLIC clgraphblas MPI::MPI_C PRIVATE m)

file(GLOB mpi_cli_sources CONFIGURE_DEPENDS src/mpi_cli/*.c)
add_executable(clgb-mpi ${mpi_cli_sources})
target_link_libraries(clgb-mpi PRIVATE clgb_shared clgraphblas_mpi)
foreach(target clgraphblas_mpi clgb-mpi)
    target_include_directories(${target} PRIVATE src)
endforeach()

add_executable(example_mpi_conjugate_gradients examples/mpi_conjugate_gradients.c)
target_link_libraries(example_mpi_conjugate_gradients PRIVATE clgraphblas_mpi m)

# A component of its own, so that the usual installation and packages need no MPI.
set(as_component COMPONENT mpi EXCLUDE_FROM_ALL)
set_target_properties(clgraphblas_mpi PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
set_target_properties(clgb-mpi PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${libraries_from_programs}")
install(TARGETS clgb-mpi RUNTIME ${as_component})
install(TARGETS clgraphblas_mpi LIBRARY ${as_component})
