/*
 * One input, from bytes to a profile. read/ unpacks it (sources/), finds its format (detection/)
 * and runs that format's reader (formats/), which builds on reader/, syntax/ and symbols/.
 */
#pragma once

#include "read/detection/detect.h"
#include "read/sources/packing.h"

typedef struct fw_input {
    fw_source *source;  /* decompressed, and in UTF-8 if it is text */
    const char *path;   /* for the title; or NULL */
    fw_packing packing; /* that is left, which is an archive's or none */
    int layers;         /* of packing around the content, those of outer archives included */
    fw_reader reader;
} fw_input;

/* Takes over `origin`, which lies inside that many `layers`. Failures go to its log. */
fw_input fw_input_open(fw_source *origin, const char *path, int layers);
void fw_input_clear(fw_input *input);

/* These two are called in turn, for an input that is no archive. */
fw_detection fw_input_detect(fw_input *input);
/* Fails if no format was found. A failure leaves `profile` as it was. */
void fw_input_add_to(fw_profile *profile, fw_input *input, fw_detection found);

/* Adds what was read, unless `log` has failed. May empty `part`. */
void fw_input_add_part(fw_profile *profile, fw_profile *part, fw_log *log);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fw_input, fw_input_clear)
