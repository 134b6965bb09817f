find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CLGB_TEST_CONTEXTS "" CACHE FILEPATH "The Context.txt that the tests run over, in place of their own")
set(CLGB_TEST_CACHES ${CMAKE_CURRENT_BINARY_DIR} CACHE PATH "Where the tests keep compiled kernels")
set(CLGB_TEST_PYTHON "" CACHE FILEPATH "An environment's Python with requirements.txt, in which to install and test the package")
option(CLGB_THOROUGH_TESTS "Run the tests at full length, with PoCL's optimiser on" OFF)
if(NOT CLGB_TEST_CONTEXTS)
    set(CLGB_TEST_CONTEXTS ${CMAKE_CURRENT_SOURCE_DIR}/Context$<$<NOT:$<BOOL:${CLGB_THOROUGH_TESTS}>>:-short>.txt)
endif()

add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
add_library(test_support STATIC support/harness.c support/model.c support/bridge.c support/property.c support/indices.c
            support/shrink.c support/graphs.c support/tuples.c)
target_link_libraries(test_support PUBLIC clgraphblas OpenCL::OpenCL PkgConfig::CMOCKA Threads::Threads m)

# Most of the time goes to PoCL's compiler. It would compile every kernel again for each work-group size, it gains from
# a malloc that keeps its memory, and it takes a third less without its optimiser.
set(environment CLGB_CONTEXT=${CLGB_TEST_CONTEXTS} POCL_CACHE_DIR=${CLGB_TEST_CACHES}/pocl-cache
    POCL_WORK_GROUP_SPECIALIZATION=0 CLGB_SELF_CHECK=0
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000:glibc.malloc.trim_threshold=1000000000)
set(always_optimised large huge fusion pitfalls examples)

function(clgb_test name)
    # The library's cache cannot see PoCL's flags, so each setting has its own.
    if(CLGB_THOROUGH_TESTS)
        list(APPEND environment CLGB_CACHE=${CLGB_TEST_CACHES}/cache TEST_THOROUGH=1)
    elseif(name IN_LIST always_optimised)
        list(APPEND environment CLGB_CACHE=${CLGB_TEST_CACHES}/cache)
    else()
        list(APPEND environment CLGB_CACHE=${CLGB_TEST_CACHES}/cache-unoptimised POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)
    endif()
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 2400)
endfunction()

foreach(name elementwise builtins product search objects large user_algebra user_text user_types apply reduce extract
             assign matrix_product cost huge exchange algorithms fields pitfalls market edge_list graph_files complex runtime
             rare_kernels methods embedding lead parts row_parts fusion endings flagged push replay closure extensions handover options)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE test_support)
    clgb_test(${name} test_${name})
endforeach()
target_link_libraries(test_market PRIVATE cholmod ZLIB::ZLIB)
target_link_libraries(test_exchange PRIVATE ZLIB::ZLIB)
if(EXISTS /usr/share/i18n/locales/tr_TR)
    add_custom_command(TARGET test_market POST_BUILD
                       COMMAND localedef -i tr_TR -f ISO-8859-9 ${CMAKE_CURRENT_BINARY_DIR}/tr_TR.ISO-8859-9)
    set_property(TEST market APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
set_property(TEST runtime pitfalls APPEND PROPERTY ENVIRONMENT POCL_MEMORY_LIMIT=1)

if(NOT APPLE) # whose linker cannot wrap
    file(STRINGS stress/injection.c wrappers REGEX "^WRAP")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS stress/injection.c)
    string(REGEX MATCHALL "WRAP[A-Z_]*[(][^,]*, [a-zA-Z]*" wrappers "${wrappers}")
    list(TRANSFORM wrappers REPLACE ".* " "LINKER:--wrap=")
    add_library(stress OBJECT stress/injection.c stress/operations.c support/harness.c)
    target_link_libraries(stress PUBLIC clgraphblas_objects PkgConfig::CMOCKA)
    target_link_options(stress INTERFACE ${wrappers})
    foreach(name faults endurance)
        add_executable(test_${name} stress/test_${name}.c)
        target_link_libraries(test_${name} PRIVATE stress clgraphblas_objects)
        clgb_test(${name} test_${name})
    endforeach()
    set_property(TEST endurance APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=) # what malloc keeps would count as growth
endif()

find_package(Python3 3.9 REQUIRED)
set(scripts benchmarks clgb graph_commands questions storage processes examples names layout docs packages)
if(NOT APPLE) # which has no loader to put a mock behind
    add_library(apple_icd MODULE mock/apple_icd.c)
    target_link_libraries(apple_icd PRIVATE ${CMAKE_DL_LIBS})
    target_include_directories(apple_icd SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
    list(APPEND scripts portability)
endif()
if(TARGET clgraphblas_mpi)
    add_executable(mpi_properties mpi/properties.c mpi/compare.c)
    target_link_libraries(mpi_properties PRIVATE clgraphblas_mpi m)
    list(APPEND scripts mpi)
endif()
foreach(name IN LISTS scripts)
    clgb_test(${name} ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py ${PROJECT_BINARY_DIR})
endforeach()

# Each fused chain is one more compilation, and the C tests and the package's have those same loops.
set(unfused benchmarks graph_commands questions docs portability mpi)
foreach(name IN LISTS scripts)
    if(name IN_LIST unfused AND NOT CLGB_THOROUGH_TESTS)
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT CLGB_FUSE=0)
    endif()
endforeach()
set_property(TEST graph_commands questions PROPERTY RESOURCE_LOCK algorithms) # side by side, both would compile them
if(CLGB_TEST_PYTHON)
    clgb_test(python ${CLGB_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_python.py ${PROJECT_BINARY_DIR})
endif()

# The same program, against this library and against SuiteSparse:GraphBLAS 7 or later.
find_path(SUITESPARSE_INCLUDE_DIR GraphBLAS.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(SUITESPARSE_LIBRARY graphblas REQUIRED)
file(STRINGS ${SUITESPARSE_INCLUDE_DIR}/GraphBLAS.h has_fields REGEX "GrB_EL_TYPE_CODE")
foreach(library clgraphblas suitesparse)
    add_executable(calls_${library} differential/calls.c differential/extensions.c differential/arguments.c differential/world.c
                   differential/palette.c)
    add_executable(operators_${library} differential/operators.c)
    if(has_fields)
        target_compile_definitions(calls_${library} PRIVATE WITH_FIELDS)
    endif()
endforeach()
foreach(program calls operators)
    target_link_libraries(${program}_clgraphblas PRIVATE clgraphblas m ${CMAKE_DL_LIBS})
    target_link_libraries(${program}_suitesparse PRIVATE ${SUITESPARSE_LIBRARY} m ${CMAKE_DL_LIBS})
    target_include_directories(${program}_suitesparse SYSTEM PRIVATE ${SUITESPARSE_INCLUDE_DIR})
endforeach()
clgb_test(operators ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_operators.py ${CMAKE_CURRENT_BINARY_DIR}
          $<IF:$<BOOL:${CLGB_THOROUGH_TESTS}>,1,149>)
clgb_test(differential ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_differential.py ${CMAKE_CURRENT_BINARY_DIR}
          $<IF:$<BOOL:${CLGB_THOROUGH_TESTS}>,200,10> 10)
clgb_test(differential_with_deltas ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/test_differential.py
          ${CMAKE_CURRENT_BINARY_DIR} $<IF:$<BOOL:${CLGB_THOROUGH_TESTS}>,200,10> 10)
set_property(TEST differential_with_deltas APPEND PROPERTY ENVIRONMENT CLGB_ALWAYS_LARGE=1)

include(oclgrind.cmake)

add_library(fuzz_entry OBJECT fuzz/fuzz_readers.c)
target_link_libraries(fuzz_entry PRIVATE clgraphblas ZLIB::ZLIB)
if(CLGB_SANITIZE)
    include(sanitizers.cmake)
endif()
