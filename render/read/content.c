#include "read/content.h"

#include "read/member_name.h"

static bool is_doubtful(const fw_input *input, fw_detection found)
{
    fw_slice head = input->reader.head.bytes;
    bool is_folded = found.format && g_str_has_prefix(found.format->name, "folded");
    return input->reader.head.is_all &&
           (found.is_assumed || (is_folded && !memchr(head.data, ';', head.size)));
}

static bool is_program(fw_slice head)
{
    return fw_slice_starts(head, "\177ELF");
}

fw_content fw_input_content(const fw_input *input, fw_detection found)
{
    if (found.refusal && !is_program(input->reader.head.bytes)) {
        fw_log_warn(input->source->log, 0, "skipped: %s", found.refusal);
        return FW_CONTENT_UNSUPPORTED;
    }
    if (fw_member_name_is_of_profile(input->path))
        return FW_CONTENT_PROFILE;
    if (!found.format)
        return FW_CONTENT_OTHER;
    return is_doubtful(input, found) ? FW_CONTENT_DOUBTFUL : FW_CONTENT_PROFILE;
}
