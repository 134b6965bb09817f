#include "io/check_csr.h"

#include "primitives/findings.h"
#include "runtime/status.h"

#include "kernel_sources.h"

GrB_Info check_csr(Scope *scope, const Entries *e, bool *in_order) {
    Program *program;
    Buffer *answer;
    Status status;
    const uint64_t tiles = tiles_of(larger(e->nrows + 1, e->count));
    TRY(program_for_width(scope, kernel_io_check_csr, e->wide, &program));
    TRY(status_new(scope, 1, &answer));
    TRY(launch(scope, program, "check_csr", tiles,
               ARGS(IDX(e->nrows), IDX(e->ncols), IDX(e->count), BUF(e->offsets), BUF(e->cols), BUF(answer))));
    TRY(status_read(answer, &status));
    if (status.flags & BAD_OFFSETS)
        return FAIL(GrB_INVALID_VALUE, "the offsets must start at 0, never fall, and end at nvals, which is %" PRIu64,
                    e->count);
    if (status.flags & BAD_COLUMN)
        return FAIL(GrB_INDEX_OUT_OF_BOUNDS, "an index is outside the %" PRIu64 " columns, which count from 0",
                    e->ncols);
    *in_order = !(status.flags & BAD_ORDER);
    return GrB_SUCCESS;
}
