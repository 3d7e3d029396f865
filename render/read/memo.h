/*
 * Remembers what a piece of raw input stands for, so that parsing, repair and demangling run once
 * per distinct frame and not once per sample. It forgets everything when it gets large.
 *
 * It keeps a 96-bit fingerprint in place of the text, which makes a lookup one memory access. The
 * chance that two of a million texts share one is below 1e-17.
 */
#pragma once

#include "base/slice.h"
#include "model/index.h"

typedef struct fw_print {
    uint64_t low;
    uint32_t high;
} fw_print;

typedef struct fw_memo_slot {
    uint64_t low;
    uint32_t high;
    uint32_t value; /* 0 if the slot is free */
} fw_memo_slot;

typedef struct fw_memo {
    fw_memo_slot *slots;
    size_t mask;
    size_t count;
} fw_memo;

/* Texts with different seeds are different texts; chain two by seeding with the first's `low`. */
static inline fw_print fw_print_of(fw_slice text, uint64_t seed)
{
    XXH128_hash_t hash = XXH3_128bits_withSeed(text.data, text.size, seed);
    return (fw_print){hash.low64, (uint32_t)hash.high64};
}

fw_memo fw_memo_empty(void);
void fw_memo_clear(fw_memo *memo);

/* Starts to fetch what fw_memo_find() will need, for callers that have other work to do first. */
static inline void fw_memo_prefetch(const fw_memo *memo, fw_print print)
{
    __builtin_prefetch(&memo->slots[print.low & memo->mask]);
}

/* 0 if it is not known. */
static inline uint32_t fw_memo_find(const fw_memo *memo, fw_print print)
{
    for (size_t at = print.low;; at++) {
        const fw_memo_slot *slot = &memo->slots[at & memo->mask];
        if ((slot->low == print.low && slot->high == print.high) || slot->value == 0)
            return slot->value;
    }
}

/* A value of 0 is not kept. */
void fw_memo_add(fw_memo *memo, fw_print print, uint32_t value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_memo, fw_memo_clear)
