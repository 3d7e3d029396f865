#include "viewer/line_data.h"

#include "base/json_writer.h"
#include "source/link.h"
#include "source/listing.h"
#include "transform/rescale.h"
#include "viewer/values.h"

/* A lighter function gets no lines, so that a page stays small. */
#define LEAST_SHARE 0.001

enum {
    MOST_FUNCTIONS = 500
};

typedef struct exporter {
    const fw_frame_table *frames;
    const fw_frame_id *functions;
    fw_selection *selection; /* with lines */
    fw_listing_rules rules;
    const fw_links *links; /* or NULL */
    json_t *paths;
} exporter;

static void note_file(const exporter *s, const char *file)
{
    g_autofree char *shown = s->links && *file ? fw_printable(file) : NULL;
    if (!shown || json_object_get(s->paths, shown))
        return;
    g_autofree char *path = fw_link_path(s->links, file);
    json_object_set_new(s->paths, shown, json_string(path ? path : ""));
}

static json_t *listing_to_json(const exporter *s, const fw_listing *listing)
{
    json_t *lines = json_array();
    for (unsigned i = 0; i < listing->lines->len; i++) {
        const fw_listed_line *line = &g_array_index(listing->lines, fw_listed_line, i);
        bool is_elsewhere = !g_str_equal(line->file, listing->file);
        json_array_append_new(lines,
                              json_pack("[i, o, o, i, s, o*]", line->number,
                                        fw_number_to_json(line->cost.self),
                                        fw_number_to_json(line->cost.total), line->is_hot,
                                        line->text ? line->text : "",
                                        is_elsewhere ? fw_printable_json(line->file) : NULL));
        note_file(s, line->file);
    }
    return json_pack("{s:o, s:b, s:o}", "file", fw_printable_json(listing->file), "hasTotals",
                     listing->has_totals, "lines", lines);
}

static json_t *list_metric(const exporter *s, int column)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    const fw_profile *shown = s->frames->graph->selection->profile;
    const fw_line_costs *costs = fw_line_costs_new(pool, s->selection->profile, column);
    uint32_t count = fw_frames_count(&shown->frames);
    fw_frame_id *found = FW_POOL_ZEROS(pool, fw_frame_id, count);
    double *weights = FW_POOL_ZEROS(pool, double, count);
    double least = LEAST_SHARE * fw_tree_total(&shown->tree, column);
    for (unsigned at = 1; at < s->frames->ids->len; at++) {
        fw_frame_id id = g_array_index(s->frames->ids, fw_frame_id, at);
        found[id] =
            s->functions[id] == id ? fw_line_costs_find(costs, fw_profile_frame(shown, id)) : 0;
        fw_cost cost = costs->costs[found[id]];
        weights[id] = cost.total >= least ? cost.self + cost.total / 10 : 0;
    }

    json_t *listings = json_object();
    for (fw_frame_id id; json_object_size(listings) < MOST_FUNCTIONS &&
                         (id = fw_heaviest_frame(&shown->frames, weights));) {
        fw_listing listing = fw_list_function(pool, costs, found[id], s->rules);
        g_autofree char *key = g_strdup_printf("%u", s->frames->positions[id]);
        json_object_set_new(listings, key, listing_to_json(s, &listing));
        weights[id] = 0;
    }
    return listings;
}

json_t *fw_source_to_json(const fw_frame_table *frames, const fw_frame_id *functions,
                          const GArray *columns)
{
    const fw_graph *graph = frames->graph;
    const fw_source_settings *settings = &graph->settings.source;
    g_autoptr(fw_pool) pool = fw_pool_new();
    exporter s = {frames,
                  functions,
                  fw_select_lines(pool, graph->selection),
                  fw_brief_listing_rules(pool, settings),
                  fw_links_new(pool, settings),
                  json_object()};
    if (s.selection && !fw_rescale(s.selection, (fw_quantity){0}, graph->settings.factor, NULL))
        s.selection = NULL;
    json_t *metrics = json_array();
    for (unsigned i = 0; s.selection && i < columns->len; i++)
        json_array_append_new(metrics, list_metric(&s, g_array_index(columns, int, i)));
    for (unsigned at = 1; at < frames->ids->len; at++)
        note_file(&s, fw_frame_file(fw_profile_frame(graph->selection->profile,
                                                     g_array_index(frames->ids, fw_frame_id, at))));
    return json_pack("{s:o, s:s, s:o}", "listings", metrics, "link",
                     settings->link ? settings->link : "", "paths", s.paths);
}
