#include "model/walk.h"

#include <glib.h>

fw_link *fw_tree_links(const fw_tree *tree)
{
    fw_link *links = g_new0(fw_link, tree->count);
    for (fw_node_id node = tree->count - 1; node > FW_ROOT; node--)
        fw_link_first(links, tree, node);
    return links;
}
