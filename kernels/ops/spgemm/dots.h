#ifndef CLGB_DOTS_H
#define CLGB_DOTS_H

#define LONG_ROW 8 /* two rows of this length are worth a whole warp */

#endif
