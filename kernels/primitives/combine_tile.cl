/* Applies a rule along one tile of an alignment. No slot depends on another, so both passes stream through memory; what
 * limits them is integer arithmetic, which is why each word is unpacked once for its 32 slots. With HAS_DRIVER the
 * alignment walks one pattern, and the operands are looked up. With HAS_FLAGS, two flagged lists are aligned. */
#include "primitives/alignment.cl"
#include "primitives/rule.cl"
#include "primitives/selection.cl"

/* A slot takes many registers, so smaller batches let more groups run at once. */
#if BATCH > 2
#undef BATCH
#define BATCH 2
#endif

#define INPUT_PARAMETERS                                                                                               \
    IN(Index)                                                                                                          \
    walked_rows, IN(Index) walked_cols, OPERAND_PARAMETERS(Left, left), OPERAND_PARAMETERS(Right, right),              \
        MASK_PARAMETERS, RULE_PARAMETERS

typedef struct {
    global const Index *walked_rows, *walked_cols;
    Pattern left, right;
    global const Left *left_values;
    global const Right *right_values;
    Index left_step, right_step;
    Mask mask;
} Inputs;

#define INPUTS                                                                                                         \
    ((Inputs){HAS_DRIVER ? walked_rows : left_rows, HAS_DRIVER ? walked_cols : left_cols, PATTERN(left),               \
              PATTERN(right), left_values, right_values, left_step, right_step, MASK})

/* The two patterns to align, in a kernel that has `walked_count`. */
#define FIRST_LIST ((List){INPUTS.walked_rows, INPUTS.walked_cols, walked_count})
#define SECOND_LIST ((List){right_rows, right_cols, HAS_DRIVER ? 0 : right_count})

/* Some of a word's slots, and how many such slots come before the word. */
typedef struct {
    uint bits;
    Index before;
} Counted;

typedef struct __attribute__((aligned(16))) {
    Counted left, right, wanted, row_ends;
} Word;

INLINE bool has(Counted slots, uint slot) { return (slots.bits & 1U << slot % 32) != 0; }
INLINE Index count_before(Counted slots, uint slot) {
    return slots.before + popcount(slots.bits & bits_below(slot % 32));
}

INLINE Word unpack(Cut cut, uint4 word, Counted wanted) {
    const Cut before = unpack_tallies(word.w);
    return (Word){
        {word.x, cut.left + before.left}, {word.y, cut.right + before.right}, wanted, {word.z, cut.row + before.row}};
}

INLINE Word word_of(local const Word *unpacked, uint slot) { return slot < TILE ? unpacked[slot / 32] : (Word){0}; }

typedef struct {
    Index row, col;
    Operands operands;
} Visit;

/* Loads what a slot refers to, if it is wanted. The compiler drops the loads that a kernel does not use. */
INLINE Visit visit(Inputs in, Word word, uint slot, bool consult_mask) {
    const bool wanted = has(word.wanted, slot);
    bool has_left = has(word.left, slot), has_right = has(word.right, slot);
    Index left = count_before(word.left, slot), right = count_before(word.right, slot);
    Visit at = {count_before(word.row_ends, slot)};
    if (wanted && has_left) at.col = in.walked_cols[left];
    if (wanted && !has_left) at.col = in.right.cols[right];
    if (HAS_ROWS && wanted) at.row = has_left ? in.walked_rows[left] : in.right.rows[right];
#if HAS_DRIVER
    right = left;
    has_left = wanted && (in.left.layout == LAYOUT_ALIGNED || locate(in.left, at.row, at.col, &left));
    has_right = wanted && (in.right.layout == LAYOUT_ALIGNED || locate(in.right, at.row, at.col, &right));
#elif HAS_FLAGS
    has_left = wanted && has_left && (!in.left.present || in.left.present[left]);
    has_right = wanted && has_right && (!in.right.present || in.right.present[right]);
    consult_mask &= has_left || has_right; /* a spare slot lies outside it */
#endif
    at.operands.i = HAS_OFFSETS || HAS_ROWS ? at.row : at.col;
    at.operands.j = HAS_OFFSETS || HAS_ROWS ? at.col : 0;
    at.operands.has_left = has_left;
    at.operands.has_right = has_right;
    if (wanted && has_left) at.operands.left = in.left_values[left & in.left_step];
    if (wanted && has_right) at.operands.right = in.right_values[right & in.right_step];
    at.operands.admitted = wanted && (!consult_mask || admits(in.mask, at.row, at.col));
    return at;
}

/* The slots that may give an entry, as far as the alignment tells. */
INLINE Counted candidates_of(uint4 word) { return (Counted){entries_of(word, REACH != WHERE_BOTH || HAS_DRIVER)}; }

/* Lowers `failure` to a map2 function's code. */
INLINE bool gives_entry(Rule rule, Operands in, int *failure) {
    int code = is_candidate(rule, in.has_left, in.has_right, in.admitted);
#if RULE == RULE_MAP2
    Result unused;
    if (code) code = evaluate(rule, in, 0, &unused);
    *failure = min(*failure, code);
#endif
    return code > 0;
}

/* Votes for those of the wanted slots that give an entry. */
INLINE void decide_tile(Inputs in, Rule rule, local const Word *unpacked, local uint *votes) {
    int failure = 0;
    FOR_BATCHES (first) {
        Operands batch[BATCH];
        bool wanted[BATCH];
        FOR_BATCH (k) {
            const Word word = word_of(unpacked, BATCH_SLOT(first, k));
            wanted[k] = has(word.wanted, BATCH_SLOT(first, k));
            batch[k] = visit(in, word, BATCH_SLOT(first, k), MASKED).operands;
        }
        FOR_BATCH (k) {
            const bool kept = wanted[k] && gives_entry(rule, batch[k], &failure);
            if (BATCH_SLOT(first, k) < TILE) vote(votes, BATCH_SLOT(first, k), kept);
        }
    }
    report_failure(rule.status, 0, failure);
}

typedef struct {
    global Index *rows, *cols;
    global Result *values;
    Index last_value; /* 0 for an iso result */
} Output;

#define OUTPUT_PARAMETERS OUT(Index) rows, OUT(Index) cols, OUT(Result) values, Index last_value
#define OUTPUT ((Output){rows, cols, values, last_value})

INLINE void write_entry(Rule rule, Visit at, Index place, Output out) {
    out.cols[place] = at.col;
    if (HAS_ROWS) out.rows[place] = at.row;
    Result result;
    if (place <= out.last_value && evaluate(rule, at.operands, place, &result) > 0) out.values[place] = result;
}

/* Writes the wanted slots. */
INLINE void fill_tile(Inputs in, Rule rule, local const Word *unpacked, Output out) {
    if (HAS_OFFSETS && ITEM == 0 && GROUP == 0) out.rows[0] = 0;
    FOR_BATCHES (first) {
        Visit batch[BATCH];
        Index place[BATCH];
        bool wanted[BATCH];
        FOR_BATCH (k) {
            const uint slot = BATCH_SLOT(first, k);
            const Word word = word_of(unpacked, slot);
            wanted[k] = has(word.wanted, slot);
            place[k] = count_before(word.wanted, slot);
            batch[k] = visit(in, word, slot, MASKED && RULE == RULE_WRITE);
            if (HAS_OFFSETS && has(word.row_ends, slot)) out.rows[batch[k].row + 1] = place[k];
        }
        FOR_BATCH (k)
            if (wanted[k]) write_entry(rule, batch[k], place[k], out);
    }
}
