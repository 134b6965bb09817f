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

#endif
