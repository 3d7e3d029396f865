#include "model/pprof_header.h"

#include <string.h>

void fw_pprof_header_add_period(fw_pprof_header *header, const char *type, const char *unit,
                                int64_t period)
{
    if (!header->period_type) {
        header->period_type = fw_pool_take(header->pool, g_strdup(type));
        header->period_unit = fw_pool_take(header->pool, g_strdup(unit));
    }
    header->has_mixed_periods |=
        !g_str_equal(header->period_type, type) || !g_str_equal(header->period_unit, unit);
    header->period = MAX(header->period, period);
}

void fw_pprof_header_add_path(fw_pprof_header *header, const char *module, const char *path)
{
    /* Of several paths the least stays, so that the order of the inputs does not matter. */
    const char *known = g_hash_table_lookup(header->paths, module);
    if (!known || strcmp(path, known) < 0)
        g_hash_table_replace(header->paths, g_strdup(module), g_strdup(path));
}

void fw_pprof_header_add(fw_pprof_header *sum, const fw_pprof_header *part)
{
    if (part->period_type)
        fw_pprof_header_add_period(sum, part->period_type, part->period_unit, part->period);
    sum->has_mixed_periods |= part->has_mixed_periods;
    sum->has_system_names |= part->has_system_names;
    if (part->start != 0 && (sum->start == 0 || part->start < sum->start))
        sum->start = part->start;
    if (__builtin_add_overflow(sum->duration, part->duration, &sum->duration))
        sum->duration = 0;

    GHashTableIter paths;
    g_hash_table_iter_init(&paths, part->paths);
    for (gpointer module, path; g_hash_table_iter_next(&paths, &module, &path);)
        fw_pprof_header_add_path(sum, module, path);
}
