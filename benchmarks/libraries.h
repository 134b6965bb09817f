#pragma once

#include "problem.h"

#include <clgraphblas.h>

std::unique_ptr<Library> clgraphblas_library(clgb_Context context);
// Loads SuiteSparse:GraphBLAS privately, since it has our symbol names. Throws if that fails.
std::unique_ptr<Library> suitesparse_library(const std::string &path);
// One for each of its algorithms; none without a CUDA device.
std::vector<std::unique_ptr<Library>> cusparse_libraries();
// SuiteSparse's Matrix Market reader.
std::unique_ptr<Library> cholmod_library();
// A copy kernel on the context's device: the bandwidth that no operation can beat.
std::unique_ptr<Library> copy_library(clgb_Context context);
// A search in one kernel on the context's device, for each number of groups that suits it; none on a CPU.
std::vector<std::unique_ptr<Library>> traversal_libraries(clgb_Context context);

Tuples read_with_cholmod(const std::string &path);
// Downloads and frees one of our matrices.
Tuples take_tuples(GrB_Matrix matrix);
// Throws with the library's message.
void check(GrB_Info info);
