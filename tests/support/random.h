/* Seeded numbers that are the same everywhere. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 33) * 0xff51afd7ed558ccdU;
    bits = (bits ^ bits >> 33) * 0xc4ceb9fe1a85ec53U;
    return bits ^ bits >> 33;
}

static inline uint64_t random_below(Random *random, uint64_t bound) { return random_bits(random) % bound; }
static inline bool one_in(Random *random, uint64_t n) { return random_below(random, n) == 0; }
#define PICK(random, array) ((array)[random_below(random, COUNT(array))])
