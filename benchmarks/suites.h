#pragma once

#include "datasets.h"

#include <functional>

enum class Timing {
    Waited,  // a wait after each call
    Queued,  // calls back to back, as a solver makes them
    General, // the same, held to this library's general kernel
    Early    // the same, for a matrix's 2nd to 13th product
};

struct Case {
    std::string name;
    Operation operation;
    Form form;
    std::function<void(Dataset &dataset, Problem &problem)> describe;
    std::string variant_of{}; // an earlier case with the same answer, whose peers stand beside this one too
    std::vector<Timing> timings{Timing::Waited};
};

extern const std::vector<std::string> suite_names;

// Whether any list of matrices will do. Two suites list numbers, one needs symmetry, and one squares the number of
// entries.
inline bool takes_any_list(const std::string &suite) {
    return suite != "vector" && suite != "dense" && suite != "solver" && suite != "kronecker";
}

// Throws for an unknown suite.
std::vector<Case> cases_of(const std::string &suite);
