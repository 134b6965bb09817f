#pragma once
static inline double pull_time(const Tuning *t, const SpmvFacts *f, clgb_Method m) {
    (void)t;
    (void)f;
    return m;
}
static inline bool panels_might_pay(const Tuning *t, const SpmvFacts *f, double m) {
    (void)t;
    (void)f;
    return m > 100;
}
