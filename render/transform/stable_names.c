#include "transform/stable_names.h"

#include "base/redact.h"
#include "model/names/symbol.h"

/* What goes. \K keeps all that is before it. */
static const char noise[] =
    "\\+0x[[:xdigit:]]+(?:/0x[[:xdigit:]]+)?" /* offsets */
    "|:\\d+(?::\\d+)?(?=[)\\]]?$)"            /* lines and columns */
    "|::h[[:xdigit:]]{16}\\b|\\[[[:xdigit:]]{16}\\](?=::)|\\{closure\\K#\\d+"       /* Rust */
    "|\\.(?:llvm|__uniq)\\.\\d+|\\.(?:cold|constprop|isra|lto_priv|part)\\K\\.\\d+" /* clones */
    "|\\{lambda\\([^{}]*\\)\\K#\\d+|\\$_\\K\\d+|'lambda\\K\\d+|<lambda\\K_[[:xdigit:]]+" /* C++ */
    "|(?:\\blambda|\\$anonfun)\\$[^$.]+\\K(?:\\$\\d+)+|\\$lambda\\K[-$]\\d+"             /* JVM */
    "|(?:\\$Proxy|\\bjdk.proxy|Generated\\w+?Accessor)\\K\\d+|CGLIB\\K\\$\\$[[:xdigit:]]+\\b"
    "|\\.(?:func|gowrap|deferwrap)\\K\\d+(?:\\.\\d+)*\\b" /* Go */
    "|(?:>[bd]__|__DisplayClass)\\K\\d+(?:_\\d+)?";       /* .NET */

static const char address[] = "\\b0x[[:xdigit:]]{4,}\\b";

/* stackcollapse's "java-1234/5678", and py-spy's "thread (1234)" and "process 1234". */
static const char root_ids[] =
    "-(?:(?:\\d+|\\?)/\\d+|\\d{3,})$|^thread\\K \\(\\d+\\)|^process\\K \\d+";

typedef struct rules {
    GRegex *noise, *address, *root_ids;
} rules;

/* Takes over `name`. */
static char *replace(const GRegex *regex, char *name, const char *replacement)
{
    char *result = g_regex_replace_literal(regex, name, -1, 0, replacement, 0, NULL);
    if (!result || !*result) {
        g_free(result);
        return name;
    }
    g_free(name);
    return result;
}

static char *stable_name(const rules *r, const char *name, bool is_root)
{
    char *stable = replace(r->noise, fw_symbol_without_run_numbers(name), "");
    fw_redact_homes(stable);
    if (strstr(stable, "0x"))
        stable = replace(r->address, stable, "0x...");
    g_strdelimit(stable, ";", ':'); /* as a folded file has it */
    return is_root ? replace(r->root_ids, stable, "") : stable;
}

/* Most names hold nothing that a rule looks for, and matching is slow. */
static bool is_suspect(const char *name, bool is_root)
{
    if (strchr(name, ';') || strstr(name, "/home") || strstr(name, "Users"))
        return true;
    return strpbrk(name, "0123456789") &&
           (is_root || strpbrk(name, "+:[#$'<>.") || strstr(name, "0x"));
}

/* Per frame, in the edit's texts. The caller frees the array. */
static const char **find_stable_names(fw_edit *edit, const uint8_t *presence)
{
    g_autoptr(GRegex) noise_regex = g_regex_new(noise, G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) address_regex = g_regex_new(address, 0, 0, NULL);
    g_autoptr(GRegex) ids_regex = g_regex_new(root_ids, 0, 0, NULL);
    const char **names = g_new0(const char *, edit->frame_count);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        bool is_root = !(presence[id] & FW_IS_CALLED);
        names[id] = edit->frames[id].name;
        if (edit->frames[id].kind == FW_KIND_THREAD || !is_suspect(names[id], is_root))
            continue;
        g_autofree char *name =
            stable_name(&(rules){noise_regex, address_regex, ids_regex}, names[id], is_root);
        names[id] = g_string_chunk_insert(edit->texts, name);
    }
    return names;
}

void fw_stabilize_names(fw_edit *edit, const uint8_t *presence)
{
    enum {
        HAS_LONE_NAME = 1 << FW_SIDES
    };
    bool has_lone_frame = false;
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        has_lone_frame |= (presence[id] & FW_IN_BOTH) != FW_IN_BOTH;
    if (!has_lone_frame)
        return;

    g_autofree const char **stable = find_stable_names(edit, presence);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);
    for (fw_frame_id id = 1; id < edit->frame_count; id++)
        fw_flags_add(names, edit->frames[id].name, presence[id] & FW_IN_BOTH);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        unsigned sides = fw_flags_of(names, edit->frames[id].name);
        fw_flags_add(families, stable[id],
                     sides && sides != FW_IN_BOTH ? sides | HAS_LONE_NAME : sides);
    }
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        frame.name = stable[id];
        if (fw_flags_of(families, stable[id]) == (FW_IN_BOTH | HAS_LONE_NAME))
            fw_edit_replace(edit, id, frame);
    }
}
