/* Where an entry's row lies in the arrays. A vector has no `rows`, and a matrix in COO no `offsets`. */
#define ROWS_PARAMETERS Index count, IN(Index) rows, IN(Index) offsets
#define ROW_BEGIN(p) (!rows ? 0 : offsets ? offsets[rows[p]] : lower_bound(rows, 0, p, rows[p]))
#define ROW_END(p) (!rows ? count : offsets ? offsets[rows[p] + 1] : lower_bound(rows, p, count, rows[p] + 1))
