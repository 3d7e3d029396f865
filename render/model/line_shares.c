#include "model/line_shares.h"

#include "model/walk.h"

#include <math.h>

/* Of one stack, which would otherwise have one for each combination of its callers' lines. */
enum {
    MOST_PARTS = 16
};

/* A stack is cut into parts by the lines of its callers. */
typedef struct part {
    double end;        /* as a fraction of the stack; it starts where the one before ends */
    fw_node_id parent; /* the new node of its callers */
} part;

typedef struct sharing {
    fw_line_shares *shares;
    fw_tree *tree;
    uint32_t count; /* of the old nodes */
    fw_link *lines, *sites;
    GArray *parts;    /* part: those of each old node in turn */
    uint32_t *firsts; /* per old node, and one more: where its parts start */
} sharing;

fw_line_shares *fw_line_shares_new(fw_pool *pool, bool is_by_node)
{
    return FW_POOL_NEW(pool, fw_line_shares, is_by_node, fw_tree_new(pool, 1),
                       fw_tree_new(pool, 1));
}

void fw_line_shares_add(fw_line_shares *shares, uint32_t key, fw_frame_id line, int column,
                        double cost)
{
    while (shares->own->columns <= column)
        fw_tree_add_column(shares->own);
    fw_node_id row = fw_tree_child(shares->own, fw_tree_child(shares->own, FW_ROOT, key), line);
    fw_tree_add(shares->own, column, row, cost);
}

void fw_line_shares_add_site(fw_line_shares *shares, fw_frame_id caller, fw_frame_id callee,
                             fw_frame_id line, double cost)
{
    fw_tree *sites = shares->sites;
    fw_node_id link = fw_tree_child(sites, fw_tree_child(sites, FW_ROOT, caller), callee);
    fw_tree_add(sites, 0, fw_tree_child(sites, link, line), MAX(cost, 0x1p-40));
}

/* The part of `amount` that is due by `so_far` out of `all`. */
static double due_by(double amount, double so_far, double all)
{
    double due = so_far < all ? amount * (so_far / all) : amount;
    return amount == round(amount) ? round(due) : due;
}

static uint32_t key_of(const sharing *s, fw_node_id node)
{
    return s->shares->is_by_node ? node : s->tree->nodes[node].frame;
}

/* Cuts the caller's parts at the borders between its lines, so that their numbers add, not
 * multiply. */
static void cut_at_sites(sharing *s, fw_node_id caller, fw_node_id link)
{
    const fw_tree *sites = s->shares->sites;
    double all = 0;
    for (fw_node_id at = s->sites[link].first_child; at; at = s->sites[at].next_sibling)
        all += sites->self[0][at];

    fw_node_id site = s->sites[link].first_child;
    double so_far = site ? sites->self[0][site] : 0;
    uint32_t spare = MOST_PARTS - (s->firsts[caller + 1] - s->firsts[caller]);
    for (uint32_t i = s->firsts[caller]; i < s->firsts[caller + 1];) {
        part outer = g_array_index(s->parts, part, i);
        fw_frame_id frame = site ? sites->nodes[site].frame : s->tree->nodes[caller].frame;
        bool moves_on = site && s->sites[site].next_sibling && so_far / all < outer.end;
        if (!moves_on || spare > 0) {
            part inner = {moves_on ? so_far / all : outer.end,
                          fw_tree_child(s->tree, outer.parent, frame)};
            g_array_append_val(s->parts, inner);
            spare -= moves_on;
        }
        site = moves_on ? s->sites[site].next_sibling : site;
        so_far += moves_on ? sites->self[0][site] : 0;
        i += !moves_on;
    }
}

static void cut_stacks(sharing *s)
{
    fw_tree *sites = s->shares->sites;
    g_autofree fw_node_id *links = g_new0(fw_node_id, s->count);
    for (fw_node_id node = 1; sites->count > 1 && node < s->count; node++) {
        fw_node each = s->tree->nodes[node];
        links[node] = fw_tree_child(
            sites, fw_tree_child(sites, FW_ROOT, s->tree->nodes[each.parent].frame), each.frame);
    }
    g_autofree fw_link *children = s->sites = fw_tree_links(sites);
    children[FW_ROOT].first_child = FW_ROOT; /* stands for a link without sites */
    for (fw_node_id node = 1; node < s->count; node++) {
        fw_node_id caller = s->tree->nodes[node].parent;
        if (caller == FW_ROOT)
            g_array_append_vals(s->parts, &(part){1, FW_ROOT}, 1);
        else
            cut_at_sites(s, caller, links[node]);
        s->firsts[node + 1] = s->parts->len;
    }
}

/*
 * Sets what each line is still owed in one column, and the same for each key as a whole. `rows`
 * has the key of each old node.
 */
static void find_debts(const sharing *s, int column, const fw_node_id *rows, double *owed)
{
    const fw_tree *own = s->shares->own;
    const double *costs = own->columns == 1       ? own->self[0]
                          : column < own->columns ? own->self[column]
                                                  : NULL;
    memset(owed, 0, own->count * sizeof *owed);
    for (fw_node_id node = 1; costs && node < s->count; node++)
        owed[rows[node]] += s->tree->self[column][node];
    for (fw_node_id key = s->lines[FW_ROOT].first_child; costs && key;
         key = s->lines[key].next_sibling) {
        double all = 0;
        for (fw_node_id at = s->lines[key].first_child; at; at = s->lines[at].next_sibling)
            all += costs[at];
        double so_far = 0;
        for (fw_node_id at = s->lines[key].first_child; at && all > 0;
             at = s->lines[at].next_sibling) {
            owed[at] = due_by(owed[key], so_far + costs[at], all) - due_by(owed[key], so_far, all);
            so_far += costs[at];
        }
        for (fw_node_id at = s->lines[key].first_child; at && all == owed[key];
             at = s->lines[at].next_sibling)
            owed[at] = costs[at]; /* of either sign */
        owed[key] = all > 0 || all == owed[key] ? owed[key] : 0;
    }
}

/* In proportion to what the lines are still owed, so that they end up with exactly that. */
static void pay(sharing *s, int column, fw_node place, fw_node_id key, double weight, double *owed)
{
    if (!(owed[key] != 0 && weight / owed[key] > 0)) {
        fw_tree_add(s->tree, column, fw_tree_child(s->tree, place.parent, place.frame), weight);
        return;
    }
    double so_far = 0;
    double paid = 0;
    for (fw_node_id at = s->lines[key].first_child; at; at = s->lines[at].next_sibling) {
        so_far += owed[at];
        double due = !s->lines[at].next_sibling ? weight
                     : weight == owed[key]      ? so_far
                                                : due_by(weight, so_far, owed[key]);
        fw_frame_id line = s->shares->own->nodes[at].frame;
        if (due != paid)
            fw_tree_add(s->tree, column, fw_tree_child(s->tree, place.parent, line), due - paid);
        owed[at] -= due - paid;
        paid = due;
    }
    owed[key] -= weight;
}

static void share_column(sharing *s, int column, const fw_node_id *rows, double *owed)
{
    g_autofree double *weights = g_memdup2(s->tree->self[column], s->count * sizeof *weights);
    memset(s->tree->self[column] + 1, 0, (s->count - 1) * sizeof *weights);
    for (fw_node_id node = 1; node < s->count; node++) {
        double given = 0;
        for (uint32_t i = s->firsts[node]; weights[node] != 0 && i < s->firsts[node + 1]; i++) {
            part each = g_array_index(s->parts, part, i);
            double due = due_by(weights[node], each.end, 1);
            if (due != given)
                pay(s, column, (fw_node){each.parent, s->tree->nodes[node].frame}, rows[node],
                    due - given, owed);
            given = due;
        }
    }
}

void fw_line_shares_apply(fw_line_shares *shares, fw_profile *profile)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    uint32_t count = profile->tree.count;
    sharing s = {shares, &profile->tree, count, .parts = fw_pool_array(pool, sizeof(part)),
                 .firsts = FW_POOL_ZEROS(pool, uint32_t, count + 1)};
    fw_node_id *rows = FW_POOL_ZEROS(pool, fw_node_id, count);
    for (fw_node_id node = 1; node < count; node++)
        rows[node] = fw_tree_child(shares->own, FW_ROOT, key_of(&s, node));
    s.lines = fw_pool_take(pool, fw_tree_links(shares->own));
    cut_stacks(&s);

    double *owed = FW_POOL_ZEROS(pool, double, shares->own->count);
    for (int column = 0; column < profile->tree.columns; column++) {
        find_debts(&s, column, rows, owed);
        if (fw_profile_metric(profile, column)->role == FW_ROLE_CALLS) /* a line is not called */
            memset(owed, 0, shares->own->count * sizeof *owed);
        share_column(&s, column, rows, owed);
    }
}
