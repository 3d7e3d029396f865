#include "read/memo.h"

enum {
    FEWEST_SLOTS = 1 << 10,
    MOST_SLOTS = 1 << 21,
};

static fw_memo with_slots(size_t count)
{
    return (fw_memo){.slots = fw_new_slots(count * sizeof(fw_memo_slot)), .mask = count - 1};
}

fw_memo fw_memo_empty(void)
{
    return with_slots(FEWEST_SLOTS);
}

void fw_memo_clear(fw_memo *memo)
{
    g_clear_pointer(&memo->slots, g_free);
}

static void place(fw_memo *memo, fw_memo_slot slot)
{
    size_t at = slot.low & memo->mask;
    while (memo->slots[at].value != 0)
        at = (at + 1) & memo->mask;
    memo->slots[at] = slot;
    memo->count++;
}

static void make_room(fw_memo *memo)
{
    g_auto(fw_memo) old = *memo;
    bool is_full = old.mask + 1 == MOST_SLOTS;
    *memo = is_full ? fw_memo_empty() : with_slots(2 * (old.mask + 1));
    for (size_t i = 0; !is_full && i <= old.mask; i++)
        if (old.slots[i].value != 0)
            place(memo, old.slots[i]);
}

void fw_memo_add(fw_memo *memo, fw_print print, uint32_t value)
{
    if (2 * memo->count > memo->mask)
        make_room(memo);
    if (value != 0)
        place(memo, (fw_memo_slot){print.low, print.high, value});
}
