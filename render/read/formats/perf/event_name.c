#include "read/formats/perf/event_name.h"

static bool is_modifiers(fw_slice text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!text.data[i] || !strchr("ukhIGHpPSDWebRX", text.data[i]))
            return false;
    return true;
}

static void take_modifiers(fw_slice *text, fw_perf_event_name *name)
{
    fw_slice modifiers = fw_slice_after_last(*text, ':');
    if (modifiers.size < text->size && is_modifiers(modifiers)) {
        name->modifiers = modifiers;
        text->size -= modifiers.size + 1;
    }
}

/* "r3c" means one thing to one kind of core, and another to the next. */
static bool is_raw_code(fw_slice term)
{
    return fw_slice_strip_prefix(&term, "r") && fw_slice_is_hex(term);
}

fw_perf_event_name fw_perf_event_name_parse(fw_slice text)
{
    fw_slice none = fw_slice_head(text, 0);
    fw_perf_event_name name = {none, text, none, none};
    take_modifiers(&name.base, &name);
    const char *open = fw_slice_find(name.base, "/");
    fw_slice after = fw_slice_after_last(name.base, '/');
    if (!open || open + 1 == after.data || !is_modifiers(after))
        return name;

    name.modifiers = after.size > 0 ? after : name.modifiers;
    name.base = fw_slice_between(text.data, open);
    name.terms = fw_slice_between(open + 1, after.data - 1);
    take_modifiers(&name.terms, &name);
    const char *comma = fw_slice_find(name.terms, ",");
    fw_slice first = comma ? fw_slice_between(name.terms.data, comma) : name.terms;
    if (first.size > 0 && !fw_slice_find(first, "=") && !is_raw_code(first) &&
        !fw_perf_event_is_time(&name)) {
        name.pmu = name.base;
        name.base = first;
        name.terms = fw_slice_from(name.terms, first.size + (comma != NULL));
    }
    return name;
}

bool fw_perf_event_is_off_cpu(const fw_perf_event_name *name)
{
    return fw_slice_is(name->base, "offcpu-time");
}

bool fw_perf_event_is_time(const fw_perf_event_name *name)
{
    return fw_slice_is(name->base, "cpu-clock") || fw_slice_is(name->base, "task-clock") ||
           fw_perf_event_is_off_cpu(name);
}

static bool is_of_cores(fw_slice pmu)
{
    static const char *const prefixes[] = {"cpu_", "armv7_", "armv8_", "armv9_", "apple_", NULL};
    return fw_slice_any(pmu, fw_slice_starts, prefixes);
}

char *fw_perf_event_on_all_cores(const fw_perf_event_name *name)
{
    if (!is_of_cores(name->pmu))
        return NULL;
    GString *text = g_string_new_len(name->base.data, (gssize)name->base.size);
    if (name->terms.size > 0)
        g_string_append_printf(text, "/%.*s/", (int)name->terms.size, name->terms.data);

    /* Kinds of core differ in how precise they can be, which does not change what is counted. */
    const char *separator = name->terms.size > 0 ? "" : ":";
    for (size_t i = 0; i < name->modifiers.size; i++) {
        if (g_ascii_tolower(name->modifiers.data[i]) != 'p') {
            g_string_append_c(g_string_append(text, separator), name->modifiers.data[i]);
            separator = "";
        }
    }
    return g_string_free(text, FALSE);
}
