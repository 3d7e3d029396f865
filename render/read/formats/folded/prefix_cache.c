#include "read/formats/folded/prefix_cache.h"

#include "read/formats/folded/line.h"

enum {
    SPACING = 320 /* bytes: closer ones cost more memory than they save time */
};

static void list_prefixes(fw_prefix_cache *prefixes, fw_slice stack)
{
    fw_fingerprint fingerprint = {0};
    prefixes->count = 0;
    for (size_t at = 0;
         at + SPACING < stack.size && prefixes->count < G_N_ELEMENTS(prefixes->line);) {
        const char *end = memchr(stack.data + at + SPACING, ';', stack.size - at - SPACING);
        if (!end || end + 1 == fw_slice_end(stack) || fw_folded_may_join(end[1]))
            return;

        /* XXH3 is slow to seed for a long text, so the chain is made of short ones. */
        fw_fingerprint part = fw_fingerprint_of(fw_slice_between(stack.data + at, end), 0);
        const uint64_t links[] = {fingerprint.low, fingerprint.high, part.low, part.high};
        fingerprint = fw_fingerprint_of(FW_SLICE_OF_ARRAY(links), 0);
        fw_cache_prefetch(prefixes->nodes, fingerprint);
        at = (size_t)(end - stack.data);
        prefixes->line[prefixes->count++] = (fw_prefix){at, fingerprint};
    }
}

fw_node_id fw_prefix_cache_find(fw_prefix_cache *prefixes, fw_slice stack, size_t *end)
{
    list_prefixes(prefixes, stack);
    for (prefixes->next = prefixes->count; prefixes->next > 0; prefixes->next--) {
        const fw_prefix *last = &prefixes->line[prefixes->next - 1];
        fw_node_id node = fw_cache_find(prefixes->nodes, last->fingerprint);
        *end = last->end;
        if (node != FW_ROOT)
            return node;
    }
    return FW_ROOT;
}
