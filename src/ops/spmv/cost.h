/* The model of what a product that visits every entry takes, in picoseconds. It needs the survey and the longest row.
 */
#pragma once

#include "ops/spmv/choice.h"

double pull_time(const Tuning *tuning, const SpmvFacts *facts, clgb_Method method);
