#include "read/folded/milestones.h"

#include "read/folded/line.h"

enum {
    SPACING = 320 /* bytes: closer ones cost more memory than they save time */
};

static void list_milestones(fw_milestones *milestones, fw_slice stack)
{
    fw_print print = {0};
    milestones->count = 0;
    for (size_t at = 0;
         at + SPACING < stack.size && milestones->count < G_N_ELEMENTS(milestones->line);) {
        const char *end = memchr(stack.data + at + SPACING, ';', stack.size - at - SPACING);
        if (!end || end + 1 == fw_slice_end(stack) || fw_folded_may_join(end[1]))
            return;

        /* XXH3 is slow to seed for a long text, so the chain is made of short ones. */
        fw_print part = fw_print_of(fw_slice_between(stack.data + at, end), 0);
        const uint64_t links[] = {print.low, print.high, part.low, part.high};
        print = fw_print_of(FW_SLICE_OF_ARRAY(links), 0);
        fw_memo_prefetch(&milestones->nodes, print);
        at = (size_t)(end - stack.data);
        milestones->line[milestones->count++] = (fw_milestone){at, print};
    }
}

fw_node_id fw_milestones_find(fw_milestones *milestones, fw_slice stack, size_t *end)
{
    list_milestones(milestones, stack);
    for (milestones->next = milestones->count; milestones->next > 0; milestones->next--) {
        const fw_milestone *last = &milestones->line[milestones->next - 1];
        fw_node_id node = fw_memo_find(&milestones->nodes, last->print);
        *end = last->end;
        if (node != FW_ROOT)
            return node;
    }
    return FW_ROOT;
}
