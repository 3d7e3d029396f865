#include "viewer/frame_table.h"

#include "text/font.h"
#include "viewer/digits.h"
#include "viewer/values.h"

static int compare_frames(gconstpointer left, gconstpointer right, gpointer profile)
{
    return fw_frame_compare(fw_profile_frame(profile, *(const fw_frame_id *)left),
                            fw_profile_frame(profile, *(const fw_frame_id *)right));
}

fw_frame_table fw_frame_table_new(fw_pool *pool, const fw_graph *graph,
                                  const fw_page_settings *page, const bool *is_wanted)
{
    const fw_profile *profile = graph->selection->profile;
    uint32_t count = fw_frames_count(&profile->frames);
    fw_frame_table table = {graph, page, fw_pool_array(pool, sizeof(fw_frame_id)),
                            .positions = FW_POOL_ZEROS(pool, uint32_t, count)};
    for (fw_frame_id id = 1; id < count; id++)
        if (!is_wanted || is_wanted[id])
            g_array_append_val(table.ids, id);
    g_array_sort_with_data(table.ids, compare_frames, (gpointer)profile);
    g_array_prepend_vals(table.ids, &(fw_frame_id){FW_ROOT_FRAME}, 1);

    for (uint32_t at = 0; at < table.ids->len; at++)
        table.positions[g_array_index(table.ids, fw_frame_id, at)] = at;
    return table;
}

/* Values that many frames share, each listed once. */
typedef struct value_list {
    GHashTable *positions;
    json_t *values;
} value_list;

typedef struct columns {
    const fw_page_settings *page;
    const fw_forms *forms;
    GString *texts; /* each on a line: a frame's name, then those of its forms that are new */
    GString *numbers;
    value_list fills, places;
    json_t *inks, *extras, *lit; /* for the few fills or frames that have them */
} columns;

static bool find_in_list(const value_list *p, gconstpointer key, uint32_t *position)
{
    gpointer found = NULL;
    bool is_known = g_hash_table_lookup_extended(p->positions, key, NULL, &found);
    *position = is_known ? GPOINTER_TO_UINT(found) : g_hash_table_size(p->positions);
    if (!is_known)
        g_hash_table_insert(p->positions, (gpointer)key, GUINT_TO_POINTER(*position));
    return is_known;
}

static uint32_t list_fill(columns *c, fw_colour fill, fw_theme theme)
{
    uint32_t position = 0;
    if (find_in_list(&c->fills, GUINT_TO_POINTER(fill.light), &position))
        return position;
    json_t *pair = fw_colour_to_json(fill);
    json_array_append_new(c->fills.values, pair);

    fw_colour label = fw_legible(FW_INK, fill, theme);
    fw_colour share = fw_legible(FW_SHARE_INK, fill, theme);
    if (label.light != FW_INK.light || share.light != FW_SHARE_INK.light)
        json_object_set_new(c->inks, json_string_value(json_array_get(pair, 0)),
                            json_pack("[o,o]", fw_colour_to_json(label), fw_colour_to_json(share)));
    return position;
}

static void add_extras(columns *c, const fw_extras *extras, uint32_t at)
{
    if (!extras->tooltip && !extras->link && !extras->attributes)
        return;
    json_t *attributes = json_object();
    for (const char *const *pair = extras->attributes; pair && *pair; pair += 2)
        json_object_set_new(attributes, pair[0], json_string(pair[1]));
    g_autofree char *key = g_strdup_printf("%u", at);
    json_object_set_new(c->extras, key,
                        json_pack("{s:s*, s:s*, s:o}", "tooltip", extras->tooltip, "link",
                                  extras->link, "attributes", attributes));
}

static uint32_t list_place(value_list *places, const char *place)
{
    uint32_t position = 0;
    if (!find_in_list(places, place, &position))
        json_array_append_new(places->values, fw_printable_json(place));
    return position;
}

/* Most forms are the one before, less its start (2n) or its end (2n + 1). 1 means a new text. */
static void add_form(columns *c, const char *previous, const char *form)
{
    size_t size = strlen(form);
    size_t lost = strlen(previous) - MIN(size, strlen(previous));
    /* JavaScript counts other characters differently. */
    bool can_count = g_str_is_ascii(previous);
    if (can_count && g_str_has_suffix(previous, form)) {
        fw_digits_append(c->numbers, (uint32_t)(2 * lost));
    } else if (can_count && g_str_has_prefix(previous, form)) {
        fw_digits_append(c->numbers, (uint32_t)(2 * lost + 1));
    } else {
        fw_digits_append(c->numbers, 1);
        g_string_append_c(g_string_append(c->texts, form), '\n');
    }
}

static void add_names(columns *c, const fw_graph *graph, fw_frame_id id)
{
    g_autofree char *name = fw_printable(fw_profile_frame(graph->selection->profile, id)->name);
    g_string_append_c(g_string_append(c->texts, name), '\n');

    g_auto(GStrv) made = NULL;
    char *const *forms = fw_forms_peek(c->forms, id, &made);
    fw_digits_append(c->numbers, g_strv_length((char **)forms));
    for (const char *previous = name; *forms; previous = *forms++)
        add_form(c, previous, *forms);
}

/* 0 for the frame itself, which is the usual case; else the other's position. */
static uint32_t reference(const fw_frame_table *table, const fw_frame_id *others, fw_frame_id id)
{
    return others && others[id] != id ? table->positions[others[id]] : 0;
}

/* Its height, times three, plus 0 for a real fall, 1 for none and 2 for real growth. */
static void add_bar(columns *c, fw_bar bar)
{
    fw_digits_append(c->numbers, (uint32_t)(3 * bar.hundredths + 1 + bar.direction));
}

/* In the order that data.js reads them. */
static void add_fields(columns *c, const fw_graph *graph, fw_frame_id id)
{
    const fw_frame *frame = fw_profile_frame(graph->selection->profile, id);
    const uint32_t fields[] = {
        frame->kind,
        graph->selection->settings.split_states ? frame->state : FW_STATE_NONE,
        list_place(&c->places, *fw_frame_file(frame) ? fw_frame_file(frame) : frame->module),
        *fw_frame_file(frame) ? (uint32_t)fw_frame_line(frame) : 0,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        fw_digits_append(c->numbers, fields[i]);
}

static json_t *pack_palette(columns *c, const fw_frame_table *table, const fw_palette *palette)
{
    json_t *groups = json_array();
    for (int slot = 0; slot < FW_PALETTE_SLOTS; slot++)
        json_array_append_new(groups, fw_legend_entry_to_json(fw_palette_entry(palette, slot)));
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (uint32_t at = 0; at < table->ids->len; at++) {
        fw_frame_id id = g_array_index(table->ids, fw_frame_id, at);
        fw_digits_append(numbers, list_fill(c, fw_palette_fill(palette, id), c->page->theme));
        fw_digits_append(numbers, (uint32_t)fw_palette_slot(palette, id));
    }
    return json_pack("{s:o, s:s}", "groups", groups, "numbers", numbers->str);
}

/* Null stands for one that is the same as the first. */
static json_t *list_palettes(columns *c, const fw_frame_table *table)
{
    if (!table->palettes)
        return json_pack("[o]", pack_palette(c, table, table->graph->palette));
    json_t *palettes = json_array();
    for (unsigned i = 0; i < table->palettes->len; i++) {
        json_t *palette = pack_palette(c, table, g_ptr_array_index(table->palettes, i));
        bool is_same = json_equal(palette, json_array_get(palettes, 0));
        json_array_append(palettes, is_same ? json_null() : palette);
        json_decref(palette);
    }
    return palettes;
}

/* No frame has these as its own, but the script needs their inks. */
static void list_other_fills(columns *c, const fw_graph *graph)
{
    fw_theme theme = c->page->theme;
    fw_colour match;
    if (fw_graph_match_fill(graph, c->page, &match))
        list_fill(c, match, theme);
    for (int level = 0; level < FW_CHANGE_LEVELS; level++)
        list_fill(c, fw_change_entry(graph->diff, level).colour, theme);
}

json_t *fw_frame_table_to_json(const fw_frame_table *table, const fw_forms *forms,
                               const fw_frame_id *functions, const fw_frame_id *merged,
                               bool *needs_whole_font)
{
    const fw_graph *graph = table->graph;
    g_autoptr(GString) texts = g_string_new(NULL);
    g_autoptr(GString) numbers = g_string_new(NULL);
    g_autoptr(GHashTable) fills = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    columns c = {
        .page = table->page,
        .forms = forms,
        .texts = texts,
        .numbers = numbers,
        .fills = {fills, json_array()},
        .places = {places, json_array()},
        .inks = json_object(),
        .extras = json_object(),
        .lit = graph->is_lit ? json_array() : NULL,
    };

    for (uint32_t at = 0; at < table->ids->len; at++) {
        fw_frame_id id = g_array_index(table->ids, fw_frame_id, at);
        add_fields(&c, graph, id);
        fw_digits_append(numbers, reference(table, functions, id));
        fw_digits_append(numbers, reference(table, merged, id));
        if (graph->diff) {
            add_bar(&c, graph->diff->bars->of_frames[id].total);
            add_bar(&c, graph->diff->bars->of_frames[id].self);
            fw_digits_append(numbers, (uint32_t)(1 + graph->diff->origins[id]));
        }
        add_names(&c, graph, id);
        if (graph->style.extras)
            add_extras(&c, &graph->style.extras[id], at);
        if (graph->is_lit && graph->is_lit[id])
            json_array_append_new(c.lit, json_integer(at));
    }
    json_t *palettes = list_palettes(&c, table);
    list_other_fills(&c, graph);

    *needs_whole_font = !fw_font_is_basic(texts->str);
    return json_pack("{s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o*}", "count",
                     (json_int_t)table->ids->len, "texts",
                     json_stringn_nocheck(texts->str, texts->len), "numbers",
                     json_stringn_nocheck(numbers->str, numbers->len), "palettes", palettes,
                     "fills", c.fills.values, "places", c.places.values, "inks", c.inks, "extras",
                     c.extras, "lit", c.lit);
}
