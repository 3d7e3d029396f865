#include "read/formats/jfr/settings.h"

#include <math.h>

/* async-profiler's, when it is given none. */
static const double DEFAULT_WALL_INTERVAL = 50e6;

/* The JDK writes "10 ms", and async-profiler bare nanoseconds. 0 for any other text. */
static double parse_interval(fw_slice text)
{
    static const struct {
        const char *suffix;
        double nanoseconds;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"", 1}};
    size_t unit = 0;
    while (!fw_slice_strip_suffix(&text, units[unit].suffix))
        unit++;
    double number = 0;
    text = fw_slice_trim(text);
    if (!fw_slice_is_digits(text) || !fw_slice_to_number(text, &number))
        return 0;
    return fmin(number * units[unit].nanoseconds, (double)INT64_MAX);
}

static fw_jfr_measure measure_of_event(fw_slice event)
{
    static const char *const cpu_clocks[] = {"", "cpu", "cpu-clock", "itimer", "ctimer"};
    for (size_t i = 0; i < G_N_ELEMENTS(cpu_clocks); i++)
        if (fw_slice_is(event, cpu_clocks[i]))
            return FW_JFR_CPU;
    return fw_slice_is(event, "wall") ? FW_JFR_WALL : FW_JFR_TRIGGERED;
}

static void apply(fw_jfr_settings *settings, const char *subject, fw_slice name, fw_slice value)
{
    bool is_interval = fw_slice_is(name, "period") || fw_slice_is(name, "interval");
    bool is_execution = g_str_equal(subject, "jdk.ExecutionSample");
    if (is_execution && is_interval) {
        settings->execution_interval = parse_interval(value);
    } else if (g_str_equal(subject, "jdk.NativeMethodSample") && is_interval) {
        settings->native_interval = parse_interval(value);
    } else if (g_str_equal(subject, "jdk.ActiveRecording") && fw_slice_is(name, "event")) {
        settings->execution = measure_of_event(value);
    } else if (is_execution && fw_slice_is(name, "wall") && fw_slice_is_digits(value)) {
        settings->has_wall_too = true;
        settings->wall_interval = parse_interval(value);
    }
}

fw_jfr_settings fw_jfr_settings_default(void)
{
    return (fw_jfr_settings){.execution = FW_JFR_CPU};
}

void fw_jfr_settings_update(fw_jfr_settings *settings, const fw_jfr_chunk *chunk)
{
    if (chunk->settings->len > 0 && chunk->is_from_async_profiler)
        *settings = fw_jfr_settings_default();

    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    for (unsigned i = 0; i < chunk->settings->len; i++) {
        fw_jfr_event event = g_array_index(chunk->settings, fw_jfr_event, i);
        fw_jfr_record setting = {0};
        if (!fw_jfr_read_event(chunk, &event, fw_jfr_type_of(&chunk->types, event.type_id),
                               &setting))
            continue;
        const fw_jfr_type *subject =
            fw_jfr_type_of(&chunk->types, fw_jfr_number(&setting, FW_JFR_ID));
        if (subject)
            apply(settings, subject->name, fw_jfr_text(chunk, &setting, FW_JFR_NAME, name),
                  fw_jfr_text(chunk, &setting, FW_JFR_VALUE, value));
    }
}

double fw_jfr_interval(const fw_jfr_settings *settings, fw_jfr_measure measure)
{
    switch (measure) {
    case FW_JFR_CPU:
        return settings->execution_interval;
    case FW_JFR_NATIVE:
        return settings->native_interval;
    case FW_JFR_WALL:
    case FW_JFR_SLEEPING:
        if (settings->wall_interval > 0)
            return settings->wall_interval;
        if (settings->execution == FW_JFR_WALL && settings->execution_interval > 0)
            return settings->execution_interval;
        return DEFAULT_WALL_INTERVAL;
    default:
        return 0;
    }
}
