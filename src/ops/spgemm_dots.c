/* A product in two steps: its pattern, unless the mask gives one, and then a dot product for each entry. */
#include "algebra/prelude.h"
#include "ops/spgemm.h"
#include "primitives/scan.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

GrB_Info find_pattern(Scope *scope, const MatrixProduct *p, const Spans *terms, Entries *c) {
    Entries a = p->a;
    Entries b = p->b;
    Program *program;
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &b, NULL}, smaller(terms->pairs, a.nrows * b.ncols)));
    *c = (Entries){&type_BOOL, LAYOUT_CSR, a.nrows, b.ncols, 0, a.wide, true, .values = a.values};
    TRY(program_for_width(scope, kernel_ops_spgemm_pattern, c->wide, &program));
    TRY(buffer_new(scope, c->nrows + 1, index_size(c->wide), &c->offsets));
#define ROW_ARGS ARGS(BUF(a.offsets), SPANS_ARGS(*terms), BUF(b.cols), U32(b.ncols), BUF(c->offsets), BUF(c->cols))
    TRY(launch(scope, program, "mark_row", c->nrows, ROW_ARGS));
    TRY(scan_and_read(scope, c->wide, c->offsets, c->nrows, &c->count));
    TRY(buffer_new(scope, c->count, index_size(c->wide), &c->cols));
    return launch(scope, program, "mark_row", c->nrows, ROW_ARGS);
}

GrB_Info multiply_by_dots(Scope *scope, const MatrixProduct *p, Entries b_transposed, Entries *c) {
    const GrB_Type type = p->ring.add->ztype;
    if (c->count == 0) {
        *c = no_entries(c, type);
        return GrB_SUCCESS;
    }
    Entries a = p->a;
    Prelude prelude;
    Program *program;
    Faults faults;
    Buffer *found;
    TRY(convert_to_one_width(scope, (Entries *[]){&a, &b_transposed, c, NULL}, 0));
    Entries listed = *c;
    TRY(convert_to_list(scope, &listed, false));
    TRY(prelude_open(scope, c->wide, &prelude));
    prelude_ring(&prelude, p->ring, a.type, b_transposed.type);
    TRY(program_get(scope, kernel_ops_spgemm_dots, &prelude, &program));
    TRY(faults_open(scope, p->ring.multiply, p->ring.add, UINT64_MAX, &faults));
    TRY(buffer_new(scope, c->count, 1, &found));
    TRY(buffer_new(scope, c->count, type->size, &c->values));
    c->type = type;
    c->iso = false;
    TRY(launch(scope, program, "multiply_dots", divide_up(c->count, LANES),
               ARGS(IDX(c->count), BUF(listed.rows), BUF(c->cols), OPERAND_ARGS(&a), OPERAND_ARGS(&b_transposed),
                    BUF(faults.status), BUF(found), BUF(c->values))));
    TRY(faults_check(&faults));
    return keep_flagged(scope, c, found);
}
