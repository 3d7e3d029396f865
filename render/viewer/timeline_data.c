/* Each row is one moment of one stack, with a weight in every metric. It goes out by columns. */
#include "viewer/timeline_data.h"

#include "base/json_writer.h"
#include "viewer/digits.h"
#include "viewer/values.h"

#include <math.h>

/* Joined samples lie on a grid of between so many steps. */
#define MOST_STEPS 1e5
#define FEWEST_STEPS 1e2

typedef struct exporter {
    GArray *charges; /* with slots for nodes, and positions among the page's metrics for columns */
    GArray *rows;    /* uint32_t: the row of each charge */
    uint32_t count;  /* of rows */
    json_t *lists;   /* each once, since a time is often its own weight */
} exporter;

static int by_time(gconstpointer left, gconstpointer right)
{
    const fw_charge *a = left;
    const fw_charge *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    if (a->column != b->column)
        return a->column - b->column;
    return (a->duration > b->duration) - (a->duration < b->duration);
}

/* Adds up the charges that no range could part, and finds the rows of the rest. */
static void make_rows(exporter *s)
{
    g_array_sort(s->charges, by_time);
    g_array_set_size(s->rows, 0);
    s->count = 0;
    fw_charge *all = (fw_charge *)s->charges->data;
    for (unsigned i = 0; i < s->charges->len; i++) {
        fw_charge *last = &all[i > 0 ? s->rows->len - 1 : 0];
        bool is_beside = i > 0 && last->time == all[i].time && last->node == all[i].node;
        bool is_twin = is_beside && last->column == all[i].column;
        if (is_twin && all[i].duration == 0) {
            last->weight += all[i].weight;
            continue;
        }
        s->count += !is_beside || is_twin;
        all[s->rows->len] = all[i];
        g_array_append_vals(s->rows, &(uint32_t){s->count - 1}, 1);
    }
    g_array_set_size(s->charges, s->rows->len);
}

/* A range whose ends are on the grid still gets exactly its own weight. */
static void snap_to_grid(exporter *s, double step)
{
    for (unsigned i = 0; i < s->charges->len; i++) {
        fw_charge *charge = &g_array_index(s->charges, fw_charge, i);
        double start = floor(charge->time / step) * step;
        if (charge->time + charge->duration <= start + step) {
            charge->time = start;
            charge->duration = 0;
        }
    }
    make_rows(s);
}

/* Returns the step of the grid, or 0 if nothing had to be joined. */
static double thin(exporter *s, double length, int budget)
{
    double step = 0;
    while (budget > 0 && s->count > (uint32_t)budget && step * 10 * FEWEST_STEPS <= length) {
        step = step > 0 ? step * 10 : pow(10, ceil(log10(length / MOST_STEPS)));
        snap_to_grid(s, step);
    }
    return step;
}

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The number that they all are; or else whole multiples of a scale, as digits; or else an array. */
static json_t *pack_list(const double *values, uint32_t count)
{
    bool is_constant = true;
    bool is_whole = true;
    uint64_t scale = 0;
    for (uint32_t i = 0; i < count; i++) {
        is_constant &= values[i] == values[0];
        is_whole &= values[i] >= 0 && values[i] < 0x1p53 && values[i] == floor(values[i]);
        scale = is_whole ? common_divisor((uint64_t)values[i], scale) : 0;
    }
    if (is_constant)
        return fw_number_to_json(values[0]);
    if (scale == 0) {
        json_t *numbers = json_array();
        for (uint32_t i = 0; i < count; i++)
            json_array_append_new(numbers, fw_number_to_json(values[i]));
        return numbers;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++)
        fw_digits_append(text, (uint64_t)values[i] / scale);
    return json_pack("{s:I, s:o}", "scale", (json_int_t)scale, "text",
                     json_stringn_nocheck(text->str, text->len));
}

typedef enum field {
    GAP, /* since the row before */
    SLOT,
    WEIGHT,
    DURATION,
    IS_COUNTED, /* 1 if a range cuts it into whole samples */
} field;

/* Returns its position among the lists. `metric` is ignored for a gap and a slot. */
static json_int_t add_list(const exporter *s, field wanted, int metric)
{
    g_autofree double *values = g_new0(double, s->count);
    double earlier = 0;
    for (unsigned i = 0; i < s->charges->len; i++) {
        fw_charge charge = g_array_index(s->charges, fw_charge, i);
        const double fields[] = {charge.time - earlier, charge.node, charge.weight, charge.duration,
                                 charge.duration > 0 && charge.spread == FW_SPREAD_SAMPLES};
        double *value = &values[g_array_index(s->rows, uint32_t, i)];
        if (wanted < WEIGHT ? *value == 0 : charge.column == metric)
            *value = fields[wanted];
        earlier = charge.time;
    }
    json_t *list = pack_list(values, s->count);
    size_t at = 0;
    while (at < json_array_size(s->lists) && !json_equal(list, json_array_get(s->lists, at)))
        at++;
    if (at == json_array_size(s->lists))
        json_array_append(s->lists, list);
    json_decref(list);
    return (json_int_t)at;
}

/* A link has whole nanoseconds, and a change of unit leaves crumbs that would only take room. */
static fw_charge tidy(fw_charge charge, fw_unit unit)
{
    if (fabs(charge.weight - round(charge.weight)) < 1e-9 * fabs(charge.weight))
        charge.weight = round(charge.weight);
    if (unit == FW_UNIT_NANOSECONDS) {
        charge.time = charge.duration > 0 ? round(charge.time) : floor(charge.time);
        charge.duration = round(charge.duration);
    }
    return charge;
}

/* Per column of the profile: its position among the page's metrics, if it has time; or else -1. */
static int *place_columns(fw_pool *pool, const fw_profile *profile, const GArray *columns)
{
    int *metrics = FW_POOL_ZEROS(pool, int, profile->tree.columns);
    for (int column = 0; column < profile->tree.columns; column++)
        metrics[column] = -1;
    for (unsigned i = 0; i < columns->len; i++)
        if (fw_charges_cover(&profile->charges, &profile->tree, g_array_index(columns, int, i)))
            metrics[g_array_index(columns, int, i)] = (int)i;
    return metrics;
}

json_t *fw_timeline_to_json(const fw_profile *profile, const GArray *columns, const uint32_t *slots,
                            int budget)
{
    const fw_charges *charges = &profile->charges;
    double length = charges->extent.to - charges->extent.from;
    if (charges->list->len == 0 || !(length > 1))
        return NULL;
    g_autoptr(fw_pool) pool = fw_pool_new();
    const int *metrics = place_columns(pool, profile, columns);
    exporter s = {.charges = fw_pool_array(pool, sizeof(fw_charge)),
                  .rows = fw_pool_array(pool, sizeof(uint32_t))};
    for (unsigned i = 0; i < charges->list->len; i++) {
        fw_charge charge = tidy(g_array_index(charges->list, fw_charge, i), charges->unit);
        charge.node = slots[charge.node];
        charge.column = (int16_t)metrics[charge.column];
        if (charge.column >= 0)
            g_array_append_val(s.charges, charge);
    }
    if (metrics[g_array_index(columns, int, 0)] < 0 || s.charges->len == 0)
        return NULL;
    make_rows(&s);
    double step = thin(&s, length, budget);

    s.lists = json_array();
    json_t *series = json_array();
    for (int i = 0; i < (int)columns->len; i++) {
        json_t *lists = metrics[g_array_index(columns, int, i)] < 0 ? NULL : json_array();
        for (field each = WEIGHT; lists && each <= IS_COUNTED; each++)
            json_array_append_new(lists, json_integer(add_list(&s, each, i)));
        json_array_append_new(series, lists ? lists : json_null());
    }
    json_int_t gaps = add_list(&s, GAP, 0);
    fw_metric clock = {"", "", "", .unit = charges->unit};
    return json_pack("{s:f, s:f, s:f, s:o, s:I, s:I, s:I, s:o, s:o}", "from", charges->extent.from,
                     "to", charges->extent.to, "step", step, "clock", fw_viewer_metric(&clock),
                     "count", (json_int_t)s.count, "gaps", gaps, "slots", add_list(&s, SLOT, 0),
                     "series", series, "lists", s.lists);
}
