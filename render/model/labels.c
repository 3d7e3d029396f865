#include "model/labels.h"

static const fw_sample_label *member(const GArray *set, unsigned at)
{
    return &g_array_index(set, fw_sample_label, at);
}

static GArray *new_set(void)
{
    return g_array_new(FALSE, FALSE, sizeof(fw_sample_label));
}

void fw_labels_init(fw_pool *pool, fw_labels *labels)
{
    labels->sets = fw_pool_list(pool, (GDestroyNotify)g_array_unref);
    labels->weights = fw_pool_array(pool, sizeof(fw_labelled_weight));
    labels->texts = fw_pool_texts(pool);
    labels->set_index = fw_index_new(pool);
    labels->weight_index = fw_index_new(pool);
    g_ptr_array_add(labels->sets, new_set());
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp(((const fw_sample_label *)a)->key, ((const fw_sample_label *)b)->key);
}

static int compare_labels(const fw_sample_label *a, const fw_sample_label *b)
{
    int order = compare_keys(a, b);
    if (order == 0)
        order = strcmp(a->text, b->text);
    if (order == 0)
        order = strcmp(a->unit, b->unit);
    if (order == 0)
        order = (a->number > b->number) - (a->number < b->number);
    return order != 0 ? order : (int)a->role - (int)b->role;
}

int fw_label_set_compare(const GArray *a, const GArray *b)
{
    int order = (a->len > b->len) - (a->len < b->len);
    for (unsigned i = 0; order == 0 && i < a->len; i++)
        order = compare_labels(member(a, i), member(b, i));
    return order;
}

static uint32_t hash_set(const GArray *set)
{
    uint32_t hash = 0;
    for (unsigned i = 0; i < set->len; i++) {
        const fw_sample_label *label = member(set, i);
        uint32_t number = fw_hash_pair((uint32_t)(label->number >> 32), (uint32_t)label->number);
        uint32_t value = fw_hash_pair(fw_hash_text(label->text), fw_hash_text(label->unit));
        hash =
            fw_hash_pair(fw_hash_pair(hash, fw_hash_text(label->key)), fw_hash_pair(value, number));
    }
    return hash;
}

fw_label_set_id fw_labels_add_set(fw_labels *labels, const GArray *members)
{
    if (members->len == 0)
        return 0;
    g_autoptr(GArray) set = g_array_append_vals(new_set(), members->data, members->len);
    g_array_sort(set, compare_keys); /* stable: the values of one key keep their order */

    uint32_t hash = hash_set(set);
    fw_probe probe = fw_index_probe(labels->set_index, hash);
    for (fw_label_set_id id; (id = fw_probe_next(&probe));)
        if (fw_label_set_compare(set, fw_labels_set(labels, id)) == 0)
            return id;

    for (unsigned i = 0; i < set->len; i++) {
        fw_sample_label *label = &g_array_index(set, fw_sample_label, i);
        label->key = g_string_chunk_insert_const(labels->texts, label->key);
        label->text = g_string_chunk_insert_const(labels->texts, label->text);
        label->unit = g_string_chunk_insert_const(labels->texts, label->unit);
    }
    fw_index_insert(labels->set_index, hash, labels->sets->len);
    g_ptr_array_add(labels->sets, g_steal_pointer(&set));
    return labels->sets->len - 1;
}

void fw_labels_add_weight(fw_labels *labels, fw_labelled_weight added)
{
    if (added.set == 0 || added.weight == 0)
        return;
    uint32_t hash = fw_hash_pair(fw_hash_pair(added.node, added.set), (uint32_t)added.column);
    fw_probe probe = fw_index_probe(labels->weight_index, hash);
    for (uint32_t id; (id = fw_probe_next(&probe));) {
        fw_labelled_weight *known = &g_array_index(labels->weights, fw_labelled_weight, id - 1);
        if (known->node == added.node && known->set == added.set && known->column == added.column) {
            known->weight += added.weight;
            return;
        }
    }
    g_array_append_val(labels->weights, added);
    fw_index_insert(labels->weight_index, hash, labels->weights->len);
}

void fw_labels_carry(fw_labels *to, const fw_labels *from, const fw_node_id *nodes,
                     const uint8_t *dropped, const int *columns)
{
    g_autofree fw_label_set_id *sets = g_new0(fw_label_set_id, from->sets->len);
    for (unsigned i = 0; i < from->weights->len; i++) {
        fw_labelled_weight old = g_array_index(from->weights, fw_labelled_weight, i);
        int column = columns ? columns[old.column] : old.column;
        if (column < 0 || (dropped && dropped[old.node]))
            continue;
        if (sets[old.set] == 0)
            sets[old.set] = fw_labels_add_set(to, fw_labels_set(from, old.set));
        fw_node_id node = nodes ? nodes[old.node] : old.node;
        fw_labels_add_weight(to, (fw_labelled_weight){node, sets[old.set], column, old.weight});
    }
}
