#include "transform/redaction.h"

#include "base/redact.h"

/* Readers have redacted their URLs, but a profile may also have been built by a program. */
char *fw_redact(char *text, const fw_select_settings *settings)
{
    if (!settings->raw_names)
        fw_redact_urls(text);
    if (settings->is_published)
        fw_redact_homes(text);
    return text;
}

/* Returns whether that changed `*text`. */
static bool redact_text(fw_edit *edit, const fw_select_settings *settings, const char **text)
{
    if (!strpbrk(*text, "/\\?"))
        return false;
    g_autofree char *redacted = fw_redact(g_strdup(*text), settings);
    if (g_str_equal(redacted, *text))
        return false;
    *text = g_string_chunk_insert_const(edit->texts, redacted);
    return true;
}

void fw_redact_frames(fw_edit *edit, const fw_select_settings *settings)
{
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame *frame = &edit->frames[id];
        edit->changed |= redact_text(edit, settings, &frame->name);
        edit->changed |= redact_text(edit, settings, &frame->file);
        edit->changed |= redact_text(edit, settings, &frame->sampled_file);
        edit->changed |= redact_text(edit, settings, &frame->module);
        edit->changed |= redact_text(edit, settings, &frame->thread);
    }
    for (unsigned i = 0; i < edit->profile->tracks->len; i++)
        edit->changed |= redact_text(edit, settings, &edit->track_names[i]);
}
