/*
 * The formats that a profile can be converted to: write/ has a writer for each. docs/convert.md
 * says what each cannot carry.
 */
#pragma once

#include "base/sink.h"
#include "transform/selection.h"

/* Fails before it has written anything, or not at all; the sink keeps failures of its own. */
typedef bool fw_writer_fn(const fw_selection *selection, fw_sink *sink, fw_error **error);

fw_writer_fn fw_write_folded;
fw_writer_fn fw_write_pprof;
fw_writer_fn fw_write_speedscope;

/* As fw_profile_write(). `has_labels` says that the profile was read with all its labels. */
bool fw_write_profile(const fw_profile *profile, const fw_select_settings *settings,
                      bool has_labels, fw_output_format format, fw_write_fn *write, void *closure,
                      fw_error **error);
