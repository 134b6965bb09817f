/* The model of what a product that visits every entry takes, in picoseconds. It needs the survey and the longest row.
 */
#pragma once

#include "ops/spmv/choice.h"

/* CLGB_SELL_PANELS needs the panels' facts too. */
double pull_time(const Tuning *tuning, const SpmvFacts *facts, clgb_Method method);

/* Whether panels could beat `time` if they held every column, and so are worth measuring. */
bool panels_might_pay(const Tuning *tuning, const SpmvFacts *facts, double time);
