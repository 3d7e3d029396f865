#include "read/formats/callgrind/event.h"

#include "base/slice.h"

typedef struct measure {
    const char *word;
    fw_unit unit;
    double scale;
} measure;

static const measure *find_measure(fw_slice word)
{
    static const measure measures[] = {
        {"ns", FW_UNIT_NANOSECONDS, 1},   {"10ns", FW_UNIT_NANOSECONDS, 10},
        {"us", FW_UNIT_NANOSECONDS, 1e3}, {"µs", FW_UNIT_NANOSECONDS, 1e3},
        {"ms", FW_UNIT_NANOSECONDS, 1e6}, {"s", FW_UNIT_NANOSECONDS, 1e9},
        {"bytes", FW_UNIT_BYTES, 1},      {"B", FW_UNIT_BYTES, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
        if (fw_slice_is(word, measures[i].word))
            return &measures[i];
    return NULL;
}

/* Of "Time_(10ns)" or "sysTime (elapsed ms)". */
static const measure *measure_in_brackets(fw_slice text)
{
    if (!fw_slice_strip_suffix(&text, ")"))
        return NULL;
    text = fw_slice_after_last(text, '(');
    return find_measure(fw_slice_last_word(&text));
}

/* NULL for an event that is counted. */
static const measure *measure_of(const char *event, const char *description, bool is_xdebug)
{
    /* Xdebug 2 names no units. */
    if (is_xdebug && g_str_equal(event, "Time"))
        return find_measure(fw_slice_of("us"));
    if (is_xdebug && g_str_equal(event, "Memory"))
        return find_measure(fw_slice_of("bytes"));

    const measure *found = find_measure(fw_slice_of(event));
    if (!found)
        found = measure_in_brackets(fw_slice_of(event));
    return found || !description ? found : measure_in_brackets(fw_slice_of(description));
}

static const char *label_of(const char *event)
{
    static const char *const labels[][2] = {
        {"Ir", "instructions"},
        {"Dr", "data reads"},
        {"Dw", "data writes"},
        {"I1mr", "L1 instruction misses"},
        {"D1mr", "L1 read misses"},
        {"D1mw", "L1 write misses"},
        {"ILmr", "last-level instruction misses"},
        {"DLmr", "last-level read misses"},
        {"DLmw", "last-level write misses"},
        {"Bc", "conditional branches"},
        {"Bcm", "mispredicted conditional branches"},
        {"Bi", "indirect branches"},
        {"Bim", "mispredicted indirect branches"},
        {"Ge", "global bus events"},
        {"sysCount", "system calls"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(event, labels[i][0]))
            return labels[i][1];
    return event;
}

/* "time" for "Time_(10ns)": the unit no longer holds, and a shell would trip on the brackets. */
static char *name_of(const char *event, bool is_xdebug)
{
    fw_slice stem = {event, strcspn(event, "(")};
    if (stem.size == 0 || (!is_xdebug && !event[stem.size]))
        return g_strdup(event);
    if (stem.size > 1)
        fw_slice_strip_suffix(&stem, "_");
    return g_ascii_strdown(stem.data, (gssize)stem.size);
}

int fw_callgrind_event_column(fw_profile *profile, const char *event, const char *description,
                              bool is_xdebug, double *scale)
{
    const measure *found = measure_of(event, description, is_xdebug);
    fw_unit unit = found ? found->unit : FW_UNIT_COUNT;
    *scale = found ? found->scale : 1;

    g_autofree char *name = found ? name_of(event, is_xdebug) : g_strdup(event);
    int column = fw_profile_find_metric(profile, name);
    if (column != FW_NO_METRIC)
        return fw_profile_metric(profile, column)->unit == unit ? column : FW_NO_METRIC;

    column = fw_profile_new_metric(profile, name, unit, label_of(event), FW_ROLE_WEIGHT);
    if (!g_str_equal(name, event))
        fw_profile_metric(profile, column)->alias = fw_profile_keep(profile, event);
    return column;
}
