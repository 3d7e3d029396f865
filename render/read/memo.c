#include "read/memo.h"

#include "base/limits.h"

#define MAX_SIZE (16 * FW_MIB)

void fw_memo_init(fw_memo *memo)
{
    fw_index_init(&memo->index);
    memo->words = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_set_size(memo->words, 1); /* an index cannot hold position 0 */
}

void fw_memo_clear(fw_memo *memo)
{
    fw_index_clear(&memo->index);
    g_array_unref(memo->words);
}

fw_memory *fw_memo_add(fw_memo *memo, fw_slice text, const fw_frame_id *frames, size_t count)
{
    if (memo->words->len * sizeof(uint32_t) > MAX_SIZE) {
        fw_memo_clear(memo);
        fw_memo_init(memo);
    }

    uint32_t at = memo->words->len;
    size_t size = sizeof(fw_memory) + count * sizeof *frames + text.size;
    g_array_set_size(memo->words, at + (guint)(size / sizeof(uint32_t)) + 1);
    fw_index_insert(&memo->index, fw_hash_bytes(text.data, text.size), at);

    fw_memory *memory = (fw_memory *)&g_array_index(memo->words, uint32_t, at);
    *memory = (fw_memory){.text_size = (uint32_t)text.size, .count = (uint32_t)count};
    memcpy(memory->frames, frames, count * sizeof *frames);
    memcpy(memory->frames + count, text.data, text.size);
    return memory;
}
