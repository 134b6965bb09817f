#ifndef CLGB_DOTS_H
#define CLGB_DOTS_H

/* With warps. The first two are for the shorter row of a pair. */
#define WHOLE_WARP_ROW 64 /* two rounds of one */
#define LONG_ROW 8        /* its entries are pooled with those of the warp's other pairs */
#define SEARCHED_ROW 32   /* and so are any that must be searched for in a row of this length */

#define QUEUE_LENGTHS 2

#endif
