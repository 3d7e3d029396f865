/*
 * Remembers which frames a piece of raw input stands for, so that parsing, repair and demangling
 * run once per distinct frame and not once per sample. It forgets everything when it gets large.
 */
#pragma once

#include "base/slice.h"
#include "model/index.h"

#include "flamewright.h"

/* The raw text follows the frames, so that one lookup touches one place in memory. */
typedef struct fw_memory {
    uint32_t text_size;
    uint32_t count : 31;
    uint32_t marked : 1; /* for the reader's own use */
    fw_frame_id frames[];
} fw_memory;

typedef struct fw_memo {
    fw_index index; /* of positions in `words` */
    GArray *words;  /* uint32_t */
} fw_memo;

void fw_memo_init(fw_memo *memo);
void fw_memo_clear(fw_memo *memo);

/* NULL if `text` is not known. Valid until the next fw_memo_add(). */
static inline const fw_memory *fw_memo_find(const fw_memo *memo, fw_slice text)
{
    fw_probe probe = fw_index_probe(&memo->index, fw_hash_bytes(text.data, text.size));
    for (uint32_t at; (at = fw_probe_next(&probe));) {
        const fw_memory *memory = (const fw_memory *)&g_array_index(memo->words, uint32_t, at);
        if (memory->text_size == text.size &&
            memcmp(memory->frames + memory->count, text.data, text.size) == 0)
            return memory;
    }
    return NULL;
}

fw_memory *fw_memo_add(fw_memo *memo, fw_slice text, const fw_frame_id *frames, size_t count);
