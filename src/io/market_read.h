#pragma once

#include "io/market_header.h"

/* Reads what follows the header, and sets the graph's `A` and `share`. The type may be NULL. In a graph, a pattern's
 * entry is 1 however often it is listed. */
GrB_Info market_read(Scope *scope, Source *source, const MarketHeader *header, GrB_Type type, bool is_graph,
                     clgb_Graph *graph);
