#pragma once

#include "datasets.h"

#include <functional>

struct Case {
    std::string name;
    Operation operation;
    bool plain; // unmasked, on whole matrices, with one thread: what cuSPARSE and CHOLMOD can do
    std::function<void(Dataset &dataset, Problem &problem)> describe;
};

extern const std::vector<std::string> suite_names;

// Throws for an unknown suite.
std::vector<Case> cases_of(const std::string &suite);
