#include "layout/places.h"

#include "layout/box.h"
#include "model/costs.h"

#include <math.h>

double fw_pinned_weight(const fw_page *page, const fw_block *block, const fw_span *span,
                        const fw_pin *pin)
{
    if (!fw_pin_is_for(pin, &page->selection->profile->frames, span->frame))
        return 0;
    if (block->type == FW_PANEL_CALLERS)
        return span->depth > 0 && !pin->number ? span->value : 0;
    if (pin->type != FW_PIN_HOT)
        return span->value;
    return block->type != FW_PANEL_REVERSED ? span->self : span->parent == 0 ? span->value : 0;
}

static void find_widest(const fw_page *page, const fw_block *block, fw_place *best)
{
    for (uint32_t i = 0; block->spans && i < block->spans->len; i++) {
        const fw_span *span = fw_span_at(block->spans, i);
        double weight = fw_pinned_weight(page, block, span, best->pin);
        if (weight > best->value)
            *best = (fw_place){best->pin, block, i, span->start + span->value - weight, weight};
    }
}

static double weight_at(const fw_page *page, const fw_block *block, const fw_pin *pin,
                        fw_node_id node)
{
    const fw_profile *profile = page->selection->profile;
    bool is_self = pin->type == FW_PIN_HOT || block->type == FW_PANEL_REVERSED;
    return fw_pin_is_for(pin, &profile->frames, profile->tree.nodes[node].frame)
               ? (is_self ? page->graph->weights : page->graph->totals)[node]
               : 0;
}

/* Of several nodes, the first by name. `mask` may be NULL. FW_ROOT if the pin has none. */
static fw_node_id find_heaviest(const fw_page *page, const fw_block *block, const fw_pin *pin,
                                const bool *mask)
{
    const fw_profile *profile = page->selection->profile;
    const fw_tree *tree = &profile->tree;
    g_autofree fw_node_id *towards =
        g_new0(fw_node_id, tree->count); /* a child, or the node itself */
    double most = 0;
    for (fw_node_id node = 1; node < tree->count; node++)
        most = !mask || mask[node] ? fmax(most, weight_at(page, block, pin, node)) : most;
    for (fw_node_id node = tree->count - 1; most > 0 && node > FW_ROOT; node--) {
        if ((!mask || mask[node]) && weight_at(page, block, pin, node) == most)
            towards[node] = node;
        fw_node_id *first = &towards[tree->nodes[node].parent];
        if (towards[node] &&
            (!*first || fw_frame_compare(fw_profile_frame(profile, tree->nodes[node].frame),
                                         fw_profile_frame(profile, tree->nodes[*first].frame)) < 0))
            *first = node;
    }
    fw_node_id node = FW_ROOT;
    while (towards[node] != node)
        node = towards[node];
    return node;
}

/* The frames from the pin's heaviest node down to the block's root. Empty if it has no node. */
static GArray *trace_heaviest(const fw_page *page, const fw_block *block, const fw_pin *pin)
{
    const fw_profile *profile = page->selection->profile;
    const fw_tree *tree = &profile->tree;
    fw_frame_id function = page->graph->function;
    g_autofree bool *under = function ? fw_nodes_under(profile, function) : NULL;
    GArray *path = g_array_new(FALSE, FALSE, sizeof(fw_frame_id));
    for (fw_node_id node = find_heaviest(page, block, pin, under);
         node != FW_ROOT && (!under || under[tree->nodes[node].parent]);
         node = block->type == FW_PANEL_REVERSED ? FW_ROOT : tree->nodes[node].parent)
        g_array_append_val(path, tree->nodes[node].frame);
    return path;
}

/* Follows the path for as long as it is drawn, and ends in the gap where the rest would be. */
static void find_sliver(const fw_page *page, const fw_block *block, fw_place *place)
{
    const fw_profile *profile = page->selection->profile;
    g_autoptr(GArray) path = trace_heaviest(page, block, place->pin);
    const fw_frame_id *frames = (const fw_frame_id *)path->data;
    uint32_t left = path->len;
    place->block = left > 0 ? block : NULL;
    for (uint32_t i = 1; left > 0 && i < block->spans->len; i++) {
        const fw_span *span = fw_span_at(block->spans, i);
        if (span->parent != place->span)
            continue;
        if (span->folded < left && span->frame == frames[left - 1 - span->folded]) {
            left -= 1 + span->folded;
            *place = (fw_place){place->pin, block, i, .start = span->start};
        } else if (page->graph->settings.order == FW_ORDER_WEIGHT ||
                   fw_frame_compare(fw_profile_frame(profile, span->frame),
                                    fw_profile_frame(profile, frames[left - 1])) < 0) {
            place->start = span->start + span->value;
        }
    }
}

/* A note or a match is pinned once in a picture. */
static bool belongs_elsewhere(const fw_page *page, const fw_place *place)
{
    for (unsigned i = 0; i < page->panels->len; i++) {
        fw_place other = {.pin = place->pin};
        find_widest(page, &(fw_block){.spans = g_ptr_array_index(page->panels, i)}, &other);
        if (other.value > place->value)
            return true;
    }
    return false;
}

static fw_place find_place(fw_page *page, const fw_block *blocks, size_t count, const fw_pin *pin)
{
    fw_place place = {.pin = pin};
    for (size_t i = 0; i < count; i++)
        find_widest(page, &blocks[i], &place);
    if (!pin->number && belongs_elsewhere(page, &place))
        return (fw_place){0};
    if (!place.block && blocks->spans && blocks->type != FW_PANEL_CALLERS && !page->graph->chart)
        find_sliver(page, blocks, &place);
    if (pin->type == FW_PIN_MATCH && place.block && place.value > 0 &&
        fw_box_has_label(page, fw_span_at(place.block->spans, place.span),
                         fw_block_box_width(place.block, place.span)))
        return (fw_place){0};
    return place;
}

GArray *fw_find_places(fw_page *page, const fw_block *blocks, size_t count)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(fw_place));
    unsigned matches = 0;
    for (unsigned i = 0; i < page->graph->pins->len; i++) {
        const fw_pin *pin = &g_array_index(page->graph->pins, fw_pin, i);
        if (!fw_page_wants_pin(page, pin) || (!pin->number && page->is_placed[i]) ||
            (pin->type == FW_PIN_MATCH && matches == fw_graph_most_pins(page->graph)))
            continue;
        fw_place place = find_place(page, blocks, count, pin);
        if (!place.block)
            continue;
        g_array_append_val(places, place);
        page->is_placed[i] = true;
        page->has_match |= pin->type == FW_PIN_MATCH;
        matches += pin->type == FW_PIN_MATCH;
    }
    return places;
}
