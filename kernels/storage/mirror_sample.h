#ifndef CLGB_MIRROR_SAMPLE_H
#define CLGB_MIRROR_SAMPLE_H

/* What is found at an entry (i, j) of a row that is picked at random. */
typedef struct {
    unsigned length, mirror_length; /* of rows i and j; the first is 0 if there is no entry */
    unsigned distance;              /* between i and j */
    unsigned char has_mirror;       /* (j, i) is an entry too, and the other entry has its image */
    unsigned char follows;          /* so is (i - 1, j) or (i - 1, j - 1) */
    unsigned char falls;            /* of another entry: its column is below that of the one before it */
} MirrorSample;

#endif
