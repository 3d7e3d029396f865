/* A picture in words. The caller frees the results that are not constant. */
#pragma once

#include "layout/subject.h"

/* The selection's caption, with what only a picture does: "420 samples · 12.3% matches parse". */
char *fw_subject_caption(const fw_subject *subject);

/* For those who cannot see it: "Flame graph of 420 samples. Heaviest by self: parse 12.3%, ..." */
char *fw_subject_description(const fw_subject *subject);

/* "Flame Graph" and so on. */
const char *fw_view_title(fw_view view);

/* Of a diff: the largest change, or NULL if that is noise or the view is a sandwich. */
char *fw_subject_finding(const fw_subject *subject);
