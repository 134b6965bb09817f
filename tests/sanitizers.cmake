# What a build with CLGB_SANITIZE runs. The target and the label are both "sanitized".
if(CLGB_SANITIZE STREQUAL thread)
    set(chosen endurance market graph_files)
    set_property(TEST endurance APPEND PROPERTY ENVIRONMENT TEST_FILTER=eight_threads_*)
    set_property(TEST market APPEND PROPERTY ENVIRONMENT TEST_FILTER=line_numbers_*)
    set_property(TEST graph_files APPEND PROPERTY ENVIRONMENT TEST_FILTER=many_names_*)
else()
    set(chosen faults market edge_list graph_files complex exchange fields user_text runtime embedding handover options)
endif()
list(TRANSFORM chosen PREPEND test_ OUTPUT_VARIABLE programs)

if(CLGB_SANITIZE STREQUAL address)
    target_compile_options(clgraphblas_objects PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(fuzz_readers $<TARGET_OBJECTS:fuzz_entry>)
    target_link_libraries(fuzz_readers PRIVATE clgraphblas_objects)
    target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
    list(APPEND programs fuzz_readers)
    foreach(reader market edges contexts datasets serialised)
        clgb_test(fuzz_${reader} ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run $<TARGET_FILE:fuzz_readers> ${reader}
                  $<IF:$<BOOL:${CLGB_THOROUGH_TESTS}>,-max_total_time=600,-runs=3000>)
        list(APPEND chosen fuzz_${reader})
    endforeach()
endif()

add_custom_target(sanitized DEPENDS ${programs})
set_property(TEST ${chosen} PROPERTY LABELS sanitized)
set_property(TEST ${chosen} APPEND PROPERTY ENVIRONMENT UBSAN_OPTIONS=print_stacktrace=1
             LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.txt:print_suppressions=0)
