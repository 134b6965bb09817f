cmake_minimum_required(VERSION 3.18)
project(clgraphblas VERSION 0.1.0 LANGUAGES C DESCRIPTION "The GraphBLAS C API on OpenCL")

# Inside another project, only the shared library is built by default, and nothing is installed.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(CLGB_BUILD_TESTS "Build the tests (needs cmocka and CHOLMOD)" ${is_top_level})
option(CLGB_BUILD_BENCHMARKS "Build the benchmarks (needs C++, Google Benchmark and CHOLMOD)" ${is_top_level})
option(CLGB_USE_LIBARCHIVE "Let clgb open archives, if libarchive is found" ON)
option(CLGB_USE_MPI "Build clgraphblas_mpi and clgb-mpi, if MPI is found" ON)
option(CLGB_WERROR "Treat warnings as errors" OFF)
set(CLGB_SANITIZE "" CACHE STRING "With Clang: address (with undefined behaviour, and the fuzzers) or thread")

if(is_top_level)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Folder for libraries, under the prefix")
    include(GNUInstallDirs)
endif()
set(CMAKE_C_STANDARD 11)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${CLGB_WERROR}>:-Werror>)
if(CLGB_SANITIZE)
    set(sanitizers -fsanitize=${CLGB_SANITIZE},undefined -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -O1 -g -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

find_package(OpenCL REQUIRED) # the ICD loader, or on macOS the framework
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Compiles the .cl files under `folder` into `target`, which then has "kernel_sources.h".
function(embed_kernels target folder)
    file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${folder}/*.cl ${folder}/*.h)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/kernel_sources)
    set(script ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake)
    add_custom_command(
        OUTPUT ${output}.c BYPRODUCTS ${output}.h DEPENDS ${kernels} ${script}
        COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${folder} -DOUTPUT=${output} -P ${script})
    target_sources(${target} PRIVATE ${output}.c)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
set(drop_in_source ${PROJECT_SOURCE_DIR}/src/suitesparse/drop_in.c)
list(REMOVE_ITEM library_sources ${cli_sources} ${drop_in_source})
list(FILTER library_sources EXCLUDE REGEX "/src/mpi(_cli)?/[^/]*$")

add_library(clgraphblas_objects OBJECT ${library_sources})
# Only C11 and POSIX are declared, so a call that belongs to one system does not compile. system.c asks for more itself.
set_target_properties(clgraphblas_objects PROPERTIES C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(clgraphblas_objects PRIVATE _XOPEN_SOURCE=700 CL_TARGET_OPENCL_VERSION=120 CLGB_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
    CLGB_VERSION_MINOR=${PROJECT_VERSION_MINOR} CLGB_VERSION_PATCH=${PROJECT_VERSION_PATCH})
embed_kernels(clgraphblas_objects ${PROJECT_SOURCE_DIR}/kernels)
target_include_directories(clgraphblas_objects PRIVATE src kernels PUBLIC include/clgraphblas)
set(dependencies OpenCL::OpenCL Threads::Threads ZLIB::ZLIB m)
if(APPLE)
    list(APPEND dependencies iconv)
endif()
target_link_libraries(clgraphblas_objects PUBLIC ${dependencies})

add_library(clgraphblas SHARED)
add_library(clgraphblas::clgraphblas ALIAS clgraphblas)
set_target_properties(clgraphblas PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(clgraphblas PRIVATE clgraphblas_objects)
# Its calls to its own functions must not reach another GraphBLAS that the process has loaded.
target_link_options(clgraphblas PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:-Bsymbolic>)

# The library again, under SuiteSparse's name, in a folder that the loader does not search.
add_library(clgraphblas_suitesparse SHARED ${drop_in_source})
add_library(clgraphblas::suitesparse ALIAS clgraphblas_suitesparse)
set(suitesparse_version 9.4.5)
set_target_properties(clgraphblas_suitesparse PROPERTIES OUTPUT_NAME graphblas EXPORT_NAME GraphBLAS
                      VERSION ${suitesparse_version} SOVERSION 9 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suitesparse)
target_link_libraries(clgraphblas_suitesparse PRIVATE clgraphblas_objects)
target_include_directories(clgraphblas_suitesparse PRIVATE src kernels INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/clgraphblas/suitesparse>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/clgraphblas/suitesparse>)

# An archive of the objects would offer every internal name, such as scan and merge, to clash with a program's own.
# So they are linked into one object, in which those names become local. Apple's linker does that by itself.
set(whole ${PROJECT_BINARY_DIR}/clgraphblas.o)
if(NOT APPLE)
    set(localise COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${whole})
endif()
add_custom_command(OUTPUT ${whole} DEPENDS clgraphblas_objects $<TARGET_OBJECTS:clgraphblas_objects> COMMAND_EXPAND_LISTS
                   COMMAND ${CMAKE_LINKER} -r -o ${whole} $<TARGET_OBJECTS:clgraphblas_objects> ${localise})
add_library(clgraphblas_static STATIC ${whole})
add_library(clgraphblas::static ALIAS clgraphblas_static)
set_target_properties(clgraphblas_static PROPERTIES OUTPUT_NAME clgraphblas EXPORT_NAME static LINKER_LANGUAGE C)
target_link_libraries(clgraphblas_static PRIVATE ${dependencies})

foreach(library clgraphblas clgraphblas_static)
    target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/clgraphblas>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/clgraphblas>)
endforeach()

list(FILTER cli_sources EXCLUDE REGEX "(archive|unpacking)[.]c$")
set(shared_commands main help options support progress names vertices question table paths ranks components) # with clgb-mpi
list(TRANSFORM shared_commands REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/cli/\\0.c")
list(REMOVE_ITEM cli_sources ${shared_commands})
add_library(clgb_shared OBJECT EXCLUDE_FROM_ALL ${shared_commands})
target_link_libraries(clgb_shared PUBLIC clgraphblas Threads::Threads m)
target_compile_definitions(clgb_shared PUBLIC CLGB_VERSION="${PROJECT_VERSION}")
add_executable(clgb ${cli_sources})
if(CLGB_USE_LIBARCHIVE)
    find_package(LibArchive 3.3.3 QUIET)
endif()
if(CLGB_USE_LIBARCHIVE AND LibArchive_FOUND)
    target_sources(clgb PRIVATE src/cli/archive.c src/cli/unpacking.c)
    target_link_libraries(clgb PRIVATE LibArchive::LibArchive ZLIB::ZLIB)
else()
    message(STATUS "Without libarchive, clgb opens only plain and gzipped files")
    target_sources(clgb PRIVATE src/cli/no_archive.c)
endif()
target_link_libraries(clgb PRIVATE clgb_shared)

if(SKBUILD)
    include(cmake/wheel.cmake)
elseif(is_top_level)
    foreach(name spmv hops tagged_parameter chain tuples rationals devices conjugate_gradients)
        add_executable(example_${name} examples/${name}.c)
        target_link_libraries(example_${name} PRIVATE clgraphblas)
    endforeach()
    target_link_libraries(example_conjugate_gradients PRIVATE OpenCL::OpenCL)
    include(cmake/packaging.cmake)
    include(cmake/mpi.cmake)
else()
    set_target_properties(clgraphblas_static clgraphblas_suitesparse clgb PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(CLGB_BUILD_TESTS OR CLGB_BUILD_BENCHMARKS)
    # SuiteSparse's Matrix Market reader is an oracle and a peer. The library itself never links it.
    find_path(CHOLMOD_INCLUDE_DIR cholmod.h PATH_SUFFIXES suitesparse REQUIRED)
    find_library(CHOLMOD_LIBRARY cholmod REQUIRED)
    add_library(cholmod INTERFACE)
    target_include_directories(cholmod SYSTEM INTERFACE ${CHOLMOD_INCLUDE_DIR})
    target_link_libraries(cholmod INTERFACE ${CHOLMOD_LIBRARY})
    # Older cholmod.h defines this itself, too late for the system headers that zlib.h then relies on.
    target_compile_definitions(cholmod INTERFACE _LARGEFILE64_SOURCE=)
    enable_testing()
endif()
if(CLGB_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
if(CLGB_BUILD_TESTS)
    add_subdirectory(tests)
endif()
