#ifndef CLGB_ROW_BLOCKS_H
#define CLGB_ROW_BLOCKS_H

#define PARTS_PER_LANE 4
#define PARTS (PARTS_PER_LANE * LANES) /* rows for one work-group */
#define COPIED 4096                    /* the most entries that one copies */

#endif
