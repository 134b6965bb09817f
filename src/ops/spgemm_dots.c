/* The product where the mask lists the result, so that time and memory follow the mask. */
#include "algebra/prelude.h"
#include "ops/spgemm.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

GrB_Info multiply_by_dots(Scope *scope, const MatrixProduct *p, Entries *c) {
    const GrB_Type type = p->ring.add->ztype;
    if (c->count == 0) {
        *c = no_entries(c, type);
        return GrB_SUCCESS;
    }
    Entries a = p->a;
    Entries b_transposed = p->b;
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
