/* The input formats. To add one, define an fw_format, declare it here and list it in format.c. */
#pragma once

#include "read/reader.h"

typedef enum fw_recognition {
    FW_NO,
    FW_YES,
    FW_NEED_MORE, /* counts as no when there is no more, or when another format says yes */
} fw_recognition;

typedef struct fw_format {
    const char *name; /* "v8-log" also answers to its family's name, "v8" */
    /* Fills reader->profile, which must gain a metric. Failures go to reader->log. */
    void (*read)(fw_reader *reader);

    /* One of these two says how the format is recognised. */
    fw_recognition (*probe)(fw_head head);
    const char *const *json_marks; /* any one of them, up to a NULL; see json/search.h */
    bool is_binary;                /* it may hold any text, so it is probed before text is */
} fw_format;

extern const fw_format fw_format_pprof;
extern const fw_format fw_format_jfr;
extern const fw_format fw_format_apd;
extern const fw_format fw_format_cfengine;
extern const fw_format fw_format_speedscope;
extern const fw_format fw_format_v8_cpuprofile;
extern const fw_format fw_format_v8_heapprofile;
extern const fw_format fw_format_v8_ticks;
extern const fw_format fw_format_v8_log;
extern const fw_format fw_format_trace_event;
extern const fw_format fw_format_firefox;
extern const fw_format fw_format_callgrind;
extern const fw_format fw_format_macos_sample;
extern const fw_format fw_format_jstack;
extern const fw_format fw_format_gdb;
extern const fw_format fw_format_bpftrace;
extern const fw_format fw_format_dtrace;
extern const fw_format fw_format_perf;
extern const fw_format fw_format_folded_diff;
extern const fw_format fw_format_folded;

/* The name of every format. Use g_strfreev(). */
char **fw_format_names(void);
/* Whether `name` is a format's or a family's. */
bool fw_format_is_name(const char *name);

typedef struct fw_detection {
    const fw_format *format; /* or NULL */
    bool is_assumed;         /* the options name that format, but the content does not show it */
    const char *refusal;     /* for what is recognised but not read: what it is and what to do */
} fw_detection;

/*
 * The format of the reader's input, among those that its options allow. Sets reader->head, and
 * consumes only what precedes a JSON value. To find none is not yet a failure.
 */
fw_detection fw_format_detect(fw_reader *reader);

/* When none was found: logs why. */
void fw_format_fail(fw_reader *reader, fw_detection found);
