#include "read/formats/speedscope/daml.h"

#include "read/syntax/numbers.h"

enum {
    PACKAGE_DIGITS = 64,
    SHORT_HASH_DIGITS = 6,
};

static const struct {
    const char *earlier, *tidied;
} labels[] = {
    {"<anonymous closure>", "<lambda>"},
    {"<submit>", "submit"},
    {"<submit_must_fail>", "submitMustFail"},
    {"<get_party>", "getParty"},
    {"<pass>", "pass"},
    {"<foldl>", "foldl"},
};

static const struct {
    const char *earlier, *tidied;
    bool has_choice;
} actions[] = {
    {"<exercise ", "exercise @", true},
    {"<exercise_by_key ", "exerciseByKey @", true},
    {"<create_and_exercise ", "createAndExercise @", true},
    {"<create ", "create @", false},
    {"<fetch ", "fetch @", false},
    {"<fetch_by_key ", "fetchByKey @", false},
    {"<lookup_by_key ", "lookupByKey @", false},
};

bool fw_daml_is_exporter(const char *exporter)
{
    return g_ascii_strcasecmp(exporter, "Daml Engine") == 0;
}

static bool strip_package(fw_slice *name)
{
    bool found = name->size > PACKAGE_DIGITS && name->data[PACKAGE_DIGITS] == ':' &&
                 fw_slice_is_hex(fw_slice_head(*name, PACKAGE_DIGITS));
    if (found)
        *name = fw_slice_from(*name, PACKAGE_DIGITS + 1);
    return found;
}

bool fw_daml_has_package(const char *name)
{
    const char *space = name[0] == '<' ? strchr(name, ' ') : NULL;
    fw_slice subject = fw_slice_of(space ? space + 1 : name);
    return strip_package(&subject);
}

/* Takes "$$", "$uXXXX" or "$UXXXXXXXX" off the front. Returns its character, or 0 if it is none. */
static gunichar take_escape(fw_slice *text)
{
    if (fw_slice_strip_prefix(text, "$$"))
        return '$';
    size_t count = fw_slice_starts(*text, "$u") ? 4 : fw_slice_starts(*text, "$U") ? 8 : 0;
    uint64_t character = 0;
    if (count == 0 || text->size < 2 + count ||
        !fw_digits_from_hex((fw_slice){text->data + 2, count}, &character) || character == 0 ||
        !g_unichar_validate((gunichar)character))
        return 0;
    *text = fw_slice_from(*text, 2 + count);
    return (gunichar)character;
}

static void append_unmangled(GString *name, fw_slice text)
{
    while (text.size > 0) {
        gunichar character = take_escape(&text);
        if (character) {
            g_string_append_unichar(name, character);
        } else {
            g_string_append_c(name, text.data[0]);
            text = fw_slice_from(text, 1);
        }
    }
}

char *fw_daml_frame_name(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(name, labels[i].earlier))
            return g_strdup(labels[i].tidied);

    GString *tidied = g_string_new(NULL);
    fw_slice subject = fw_slice_of(name);
    bool has_choice = false;
    for (size_t i = 0; i < G_N_ELEMENTS(actions) && tidied->len == 0; i++) {
        if (fw_slice_strip_prefix(&subject, actions[i].earlier)) {
            fw_slice_strip_suffix(&subject, ">");
            g_string_append(tidied, actions[i].tidied);
            has_choice = actions[i].has_choice;
        }
    }
    strip_package(&subject);

    fw_slice choice = fw_slice_after_last(subject, ':');
    if (has_choice && choice.size < subject.size) {
        append_unmangled(tidied, fw_slice_head(subject, subject.size - choice.size - 1));
        g_string_append_c(tidied, ' ');
        subject = choice;
    }
    append_unmangled(tidied, subject);
    return g_string_free(tidied, FALSE);
}

char *fw_daml_profile_name(const char *name)
{
    const char *zone = strstr(name, "Z-");
    fw_slice rest = fw_slice_of(zone ? zone + strlen("Z-") : "");
    if (!g_ascii_isdigit(name[0]) || !fw_slice_strip_suffix(&rest, ".json"))
        return g_strdup(name);

    fw_slice hash = fw_slice_after_last(rest, '-');
    if (hash.size < SHORT_HASH_DIGITS || !fw_slice_is_hex(hash))
        return g_strdup(name);
    return g_strndup(rest.data, rest.size - hash.size + SHORT_HASH_DIGITS);
}
