#include "read/formats/firefox/samples.h"

#include "base/printable.h"

static const struct {
    const char *name, *alias;
    fw_unit unit;
} measures[FW_FF_MEASURES] = {
    [FW_FF_COUNT] = {"samples", "", FW_UNIT_COUNT},
    [FW_FF_TRACED_TIME] = {"time", "tracing-ms", FW_UNIT_NANOSECONDS},
    [FW_FF_BYTES] = {"bytes", "", FW_UNIT_BYTES},
    [FW_FF_CPU_TIME] = {"cpu", "threadCPUDelta", FW_UNIT_NANOSECONDS},
    [FW_FF_CYCLES] = {"cycles", "threadCPUDelta", FW_UNIT_COUNT},
    [FW_FF_JS_ALLOCATED] = {"js-allocated", "jsAllocations", FW_UNIT_BYTES},
    [FW_FF_ALLOCATED] = {"allocated", "nativeAllocations", FW_UNIT_BYTES},
    [FW_FF_FREED] = {"freed", "", FW_UNIT_BYTES},
    [FW_FF_RETAINED] = {"retained", "", FW_UNIT_BYTES},
};

/* One table, row by row. */
typedef struct walk {
    fw_ff_samples *samples;
    const fw_ff_scope *scope;
    fw_track *track;
    fw_ff_table_id id;
    const fw_ff_table *table;

    uint32_t next;
    uint32_t row; /* the rest describes this one */
    fw_node_id node;
    double time, earlier_time; /* milliseconds on its process's clock, and the previous row's */
} walk;

static const fw_ff_meta *meta_of(const walk *w)
{
    return w->scope->thread->process->meta;
}

static double cell(const walk *w, fw_ff_column column)
{
    return fw_ff_cell(w->table, column, w->row);
}

static double interval_of(const walk *w)
{
    return meta_of(w)->interval > 0 ? meta_of(w)->interval : 1;
}

static void advance_clock(walk *w)
{
    double time = cell(w, FW_FF_TIME);
    double delta = cell(w, FW_FF_TIME_DELTA);
    w->earlier_time = w->row > 0 ? w->time : -INFINITY;
    if (isnan(delta))
        delta = w->row > 0 ? interval_of(w) : 0;
    w->time = isnan(time) ? w->time + delta : time;
}

static bool is_stack(double given)
{
    return !isnan(given) && given != -1;
}

/* Moves to the next row that has a stack. False at the end, or after a failure. */
static bool next_row(walk *w)
{
    while (w->table && w->next < w->table->rows) {
        w->row = w->next++;
        if (w->track)
            advance_clock(w);
        if (!is_stack(cell(w, FW_FF_STACK)))
            continue;
        uint32_t stack = fw_ff_follow(w->scope, w->id, FW_FF_STACK, w->row, FW_FF_STACKS);
        w->node = fw_ff_stacks_node(w->samples->stacks, stack);
        return w->node != FW_ROOT;
    }
    return false;
}

/* Puts the row on the track, from `start` for `duration`, both in milliseconds. */
static void place(const walk *w, double start, double duration)
{
    if (!w->track)
        return;
    double offset = meta_of(w)->start_time - w->samples->start_time;
    start += isnan(offset) ? 0 : offset;
    fw_track_sample(w->track, round(start * FW_NS_PER_MS), round(duration * FW_NS_PER_MS), w->node);
}

static int column_of(fw_ff_samples *samples, fw_ff_measure measure)
{
    int *column = &samples->columns[measure];
    if (*column == FW_NO_METRIC) {
        fw_profile *profile = samples->reader->profile;
        fw_role role = measure == FW_FF_COUNT ? FW_ROLE_SAMPLES : FW_ROLE_WEIGHT;
        *column =
            fw_profile_ensure_metric(profile, measures[measure].name, measures[measure].unit, role);
        fw_profile_metric(profile, *column)->alias = measures[measure].alias;
    }
    return *column;
}

static void charge(const walk *w, fw_ff_measure measure, double weight)
{
    fw_profile *profile = w->samples->reader->profile;
    int column = column_of(w->samples, measure);
    if (weight < 0) /* as in a comparison of two profiles */
        fw_profile_metric(profile, column)->role = FW_ROLE_SIGNED;
    fw_tree_add(&profile->tree, column, w->node, weight);
    fw_spread spread = measure == FW_FF_TRACED_TIME ? FW_SPREAD_EVENLY : FW_SPREAD_NONE;
    fw_track_spread(w->track, column, weight,
                    measure == FW_FF_COUNT && weight > 1 ? FW_SPREAD_SAMPLES : spread);
}

static bool find_measure(const walk *w, fw_ff_measure *measure)
{
    fw_slice type = w->table->weight_type;
    for (*measure = FW_FF_COUNT; *measure <= FW_FF_BYTES; ++*measure)
        if (type.size == 0 || fw_slice_is(type, measures[*measure].name) ||
            fw_slice_is(type, measures[*measure].alias))
            return true;
    g_autofree char *excerpt = fw_excerpt(type);
    fw_log_repair_at(w->samples->reader->log,
                     "a table whose weightType is not samples, tracing-ms or bytes is left out",
                     "thread %u, '%s'", w->scope->thread->number, excerpt);
    return false;
}

/* What one of the file's units of CPU use is worth; 0 if the unit is not known. */
static double find_cpu_scale(const walk *w, fw_ff_measure *measure)
{
    fw_slice unit = meta_of(w)->cpu_unit;
    *measure = fw_slice_ends(unit, "cycles") ? FW_FF_CYCLES : FW_FF_CPU_TIME;
    if (fw_slice_is(unit, "\u00b5s") || fw_slice_is(unit, "\u03bcs") || fw_slice_is(unit, "us"))
        return FW_NS_PER_US;
    return *measure == FW_FF_CYCLES || fw_slice_is(unit, "ns");
}

static void place_sample(const walk *w, fw_ff_measure measure, double weight)
{
    double interval = interval_of(w);
    if (measure != FW_FF_COUNT) {
        place(w, w->time, measure == FW_FF_TRACED_TIME ? MAX(weight, 0) : 0);
        return;
    }
    /* samply folds a run of equal samples into the last of them. */
    double first = w->time - MAX(weight - 1, 0) * interval;
    first = MIN(MAX(first, w->earlier_time + interval), w->time);
    place(w, first, w->time - first + interval);
}

static void add_samples(walk *w)
{
    fw_ff_measure measure;
    if (!w->table || !find_measure(w, &measure))
        return;
    fw_ff_measure cpu_measure;
    double cpu_scale = find_cpu_scale(w, &cpu_measure);
    while (next_row(w)) {
        double weight = isnan(cell(w, FW_FF_WEIGHT)) ? 1 : cell(w, FW_FF_WEIGHT);
        if (w->track)
            place_sample(w, measure, weight);
        charge(w, measure, measure == FW_FF_TRACED_TIME ? round(weight * FW_NS_PER_MS) : weight);

        /* It is what was used since the previous sample, which the first does not have. */
        double cpu = cell(w, FW_FF_CPU_DELTA) * cpu_scale;
        if (cpu > 0 && w->row > 0)
            charge(w, cpu_measure, cpu);
    }
}

/* For each row, whether it allocates what no later row frees. The caller frees the array. */
static bool *find_retained(const fw_ff_table *table)
{
    bool *retained = g_new0(bool, table->rows);
    g_autoptr(GHashTable) freed = g_hash_table_new(g_double_hash, g_double_equal);
    for (uint32_t row = table->rows; row-- > 0;) {
        if (isnan(fw_ff_cell(table, FW_FF_MEMORY_ADDRESS, row)))
            continue;
        double *address = &g_array_index(table->columns[FW_FF_MEMORY_ADDRESS], double, row);
        if (fw_ff_cell(table, FW_FF_WEIGHT, row) < 0)
            g_hash_table_add(freed, address);
        else
            retained[row] = !g_hash_table_remove(freed, address);
    }
    return retained;
}

static void add_allocations(walk *w, fw_ff_measure measure)
{
    g_autofree bool *retained = w->table ? find_retained(w->table) : NULL;
    while (retained && next_row(w)) {
        double size = cell(w, FW_FF_WEIGHT);
        if (isnan(size))
            continue;
        place(w, w->time, 0);
        charge(w, size < 0 ? FW_FF_FREED : measure, fabs(size));
        if (retained[w->row])
            charge(w, FW_FF_RETAINED, size);
    }
}

void fw_ff_samples_add(fw_ff_samples *samples, const fw_ff_scope *scope, fw_node_id root,
                       fw_track *track)
{
    fw_ff_stacks_enter(samples->stacks, scope, root);
    for (fw_ff_table_id id = FW_FF_SAMPLES; id < FW_FF_STACKS; id++) {
        walk w = {samples, scope, track, id, .table = scope->store.tables[id]};
        if (id == FW_FF_SAMPLES)
            add_samples(&w);
        else
            add_allocations(&w, id == FW_FF_JS_ALLOCATIONS ? FW_FF_JS_ALLOCATED : FW_FF_ALLOCATED);
    }
}

bool fw_ff_has_samples(const fw_ff_thread *thread)
{
    for (fw_ff_table_id id = FW_FF_SAMPLES; id < FW_FF_STACKS; id++) {
        const fw_ff_table *table = thread->own.tables[id];
        for (uint32_t row = 0; table && row < table->rows; row++)
            if (is_stack(fw_ff_cell(table, FW_FF_STACK, row)))
                return true;
    }
    return false;
}

fw_ff_samples fw_ff_samples_start(fw_reader *reader, const fw_ff_document *document)
{
    fw_ff_samples samples = {reader, fw_ff_stacks_new(reader->pool), .start_time = NAN};
    for (fw_ff_measure measure = 0; measure < FW_FF_MEASURES; measure++)
        samples.columns[measure] = FW_NO_METRIC;
    for (unsigned i = 0; i < document->processes->len && isnan(samples.start_time); i++) {
        const fw_ff_process *process = g_ptr_array_index(document->processes, i);
        samples.start_time = process->meta->start_time;
    }
    return samples;
}

void fw_ff_samples_finish(const fw_ff_samples *samples)
{
    fw_profile *profile = samples->reader->profile;
    const int *columns = samples->columns;
    int weight_types = 0;
    for (fw_ff_measure measure = FW_FF_MEASURES; measure-- > 0;) {
        if (columns[measure] != FW_NO_METRIC) {
            profile->default_metric = columns[measure];
            weight_types += measure <= FW_FF_BYTES;
        }
    }
    if (weight_types > 1 && !samples->reader->settings->merge.metric)
        fw_log_note(samples->reader->log,
                    "the threads' weights cannot be added up, so only '%s' is shown; `flamewright "
                    "info` lists the other metrics",
                    fw_profile_metric(profile, profile->default_metric)->name);

    int count = columns[FW_FF_COUNT];
    if (count == FW_NO_METRIC || fw_profile_metric(profile, count)->role != FW_ROLE_SAMPLES)
        return;
    for (fw_ff_measure measure = FW_FF_CPU_TIME; measure <= FW_FF_CYCLES; measure++)
        if (columns[measure] != FW_NO_METRIC)
            fw_profile_metric(profile, columns[measure])->companions[FW_COMPANION_SAMPLES] = count;
}
