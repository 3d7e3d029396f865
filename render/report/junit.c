/* A check as JUnit XML, which CI servers show as test results: one case for each finding. */
#include "report/report.h"

#include "base/redact.h"

#include <stdarg.h>

/* Every string among the arguments is escaped, and loses its home folders. */
G_GNUC_PRINTF(2, 3) static void write_markup(fw_sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fw_redact_homes(markup);
    fw_sink_put(sink, markup);
}

/* Servers merge cases of one name, so that of a case includes the finding's detail. */
static void write_case(fw_sink *sink, const fw_report *report, const fw_finding *finding)
{
    g_autofree char *name = *finding->detail
                                ? g_strdup_printf("%s (%s)", finding->name, finding->detail)
                                : g_strdup(finding->name);
    g_autofree char *message = g_strconcat(finding->name, " ", finding->reason, NULL);
    write_markup(sink, "    <testcase classname=\"flamewright.%s\" name=\"%s\" time=\"0\">\n",
                 fw_topic_name(finding->topic), name);
    if (finding->outcome == FW_OUTCOME_FAILED)
        write_markup(sink, "      <failure type=\"%s\" message=\"%s\">%s. %s</failure>\n",
                     finding->topic == FW_TOPIC_BUDGET ? "budget" : "regression", message, message,
                     report->method);
    else if (finding->outcome == FW_OUTCOME_SKIPPED)
        write_markup(sink, "      <skipped message=\"%s\"/>\n", message);
    else
        write_markup(sink, "      <system-out>%s</system-out>\n", message);
    fw_sink_put(sink, "    </testcase>\n");
}

static unsigned count(const fw_report *report, fw_outcome outcome)
{
    unsigned found = 0;
    for (unsigned i = 0; i < report->findings->len; i++)
        found += fw_report_finding(report, i)->outcome == outcome;
    return found;
}

void fw_print_junit(const fw_report *report, fw_sink *sink)
{
    g_autofree char *counts =
        g_strdup_printf("tests=\"%u\" failures=\"%u\" errors=\"0\"", report->findings->len,
                        count(report, FW_OUTCOME_FAILED));
    fw_sink_put(sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    fw_sink_printf(sink, "<testsuites name=\"flamewright\" %s>\n", counts);
    fw_sink_printf(sink, "  <testsuite name=\"flamewright check\" %s skipped=\"%u\" time=\"0\">\n",
                   counts, count(report, FW_OUTCOME_SKIPPED));
    for (unsigned i = 0; i < report->findings->len; i++)
        write_case(sink, report, fw_report_finding(report, i));
    write_markup(sink, "    <system-out>%s\n%s\n%s</system-out>\n", report->verdict, report->method,
                 report->header);
    fw_sink_put(sink, "  </testsuite>\n</testsuites>\n");
}
