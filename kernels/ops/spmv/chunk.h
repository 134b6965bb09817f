/* Chunk c looks at the entries from c * stride up to the next chunk's, and at OVERLAP more, which are one word of row
 * ends. It finishes the rows that end in that overlap. So only a row that covers a whole overlap is cut into pieces. */
#ifndef CLGB_CHUNK_H
#define CLGB_CHUNK_H

#define OVERLAP 32
#define CHUNKS(count, stride) ((count) > OVERLAP ? ((count)-OVERLAP - 1) / (stride) + 1 : 1)

/* One buffer has the chunks' links and then their mailboxes. A mailbox has a counter, and room for two pieces: each a
 * value, and whether there is one. */
#define PIECE_WORDS(value_size) (((value_size) + 3) / 4 + 1)
#define MAILBOX_WORDS(value_size) (1 + 2 * PIECE_WORDS(value_size))

/* Where a bundle (src/ops/spmv/bundle.h) has each array, in bytes; 0 if it has none. One argument has all the places.
 */
enum { BUNDLED_VALUES, BUNDLED_ROW_ENDS, BUNDLED_ROW_IDS, BUNDLED_LINKS, BUNDLED_ARRAYS };
#define BUNDLE_UNIT 256
#define PLACE_BITS 16
#define BUNDLED_AT(places, array) (((places) >> (array)*PLACE_BITS) % (1U << PLACE_BITS) * BUNDLE_UNIT)

#endif
