#include "support.h"

fw_options *options_of(const char *first, ...)
{
    fw_options *options = fw_options_new();
    va_list words;
    va_start(words, first);
    for (const char *word = first; word; word = va_arg(words, const char *)) {
        g_auto(GStrv) parts = g_strsplit(word, "=", 2);
        assert_true(fw_options_set(options, parts[0], parts[1], NULL));
    }
    va_end(words);
    return options;
}

fw_profile *profile_of(const char *text)
{
    fw_profile *profile = fw_profile_new();
    assert_true(fw_profile_read_buffer(profile, text, strlen(text), "test", NULL, NULL));
    return profile;
}

bool append_to_string(void *string, const void *data, size_t size)
{
    g_string_append_len(string, data, (gssize)size);
    return true;
}
