#include "ops/spgemm/sorted_rows.h"

#include "algebra/prelude.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

static GrB_Info sorted_rows_program(Scope *scope, bool wide, GrB_Type start, GrB_Type sum, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, wide);
    prelude_type(&prelude, "Start", start);
    prelude_bytes(&prelude, "Value", sum->size);
    return program_get(scope, kernel_ops_spgemm_sorted_rows, &prelude, program);
}

GrB_Info make_sorted_rows(Scope *scope, const MatrixProduct *p, const Bins *bins, GrB_Type start, const Buffer *lengths,
                          Entries *made) {
    const uint32_t rows = bins->counts[SORT];
    MatrixProduct part = *p;
    Program *program;
    Buffer *flags;
    TRY(sorted_rows_program(scope, p->a.wide, start, made->type, &program));
    TRY(buffer_new_zeroed(scope, p->a.count, 1, &flags));
    TRY(launch(scope, program, "flag_ways", rows, ARGS(BIN_ARGS(bins, SORT), BUF(p->a.offsets), BUF(flags))));
    TRY(keep_flagged(scope, &part.a, flags));
    TRY(expand_sort_compress(scope, &part, made));
    if (made->count) TRY(convert_to_list(scope, made, p->a.wide));
    if (made->count) TRY(spell_out_values(scope, made));
    TRY(sorted_rows_program(scope, made->wide, start, made->type, &program));
    return launch(scope, program, "count_sorted", tiles_of(rows),
                  ARGS(IDX(rows), BIN_ARGS(bins, SORT), IDX(made->count), BUF(made->rows), BUF(lengths)));
}

GrB_Info place_sorted_rows(Scope *scope, const Entries *made, GrB_Type start, const Entries *c) {
    Program *program;
    TRY(sorted_rows_program(scope, c->wide, start, c->type, &program));
    return launch(scope, program, "place_sorted", tiles_of(made->count),
                  ARGS(IDX(made->count), BUF(made->rows), BUF(made->cols), BUF(made->values), BUF(c->offsets),
                       BUF(c->cols), BUF(c->values)));
}
