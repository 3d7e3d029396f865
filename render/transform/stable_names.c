#include "transform/stable_names.h"

#include "model/symbol.h"

/* What goes. \K keeps all that is before it. */
static const char noise[] =
    "\\+0x[[:xdigit:]]+(?:/0x[[:xdigit:]]+)?" /* offsets */
    "|:\\d+(?::\\d+)?(?=[)\\]]?$)"            /* lines and columns */
    "|::h[[:xdigit:]]{16}\\b|\\[[[:xdigit:]]{16}\\](?=::)|\\{closure\\K#\\d+"       /* Rust */
    "|\\.(?:llvm|__uniq)\\.\\d+|\\.(?:cold|constprop|isra|lto_priv|part)\\K\\.\\d+" /* clones */
    "|\\{lambda\\([^{}]*\\)\\K#\\d+|\\$_\\K\\d+|'lambda\\K\\d+|<lambda\\K_[[:xdigit:]]+" /* C++ */
    "|(?:\\blambda|\\$anonfun)\\$[^$.]+\\K(?:\\$\\d+)+|\\$lambda\\K[-$]\\d+"             /* JVM */
    "|(?:\\$Proxy|Generated\\w+?Accessor)\\K\\d+"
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
    if (strstr(stable, "0x"))
        stable = replace(r->address, stable, "0x...");
    return is_root ? replace(r->root_ids, stable, "") : stable;
}

void fw_stabilize_names(fw_edit *edit)
{
    const fw_tree *tree = &edit->profile->tree;
    g_autofree bool *is_root = g_new0(bool, edit->frame_count);
    for (fw_node_id node = 1; node < tree->count; node++)
        is_root[tree->nodes[node].frame] |= tree->nodes[node].parent == FW_ROOT;

    g_autoptr(GRegex) noise_regex = g_regex_new(noise, G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GRegex) address_regex = g_regex_new(address, 0, 0, NULL);
    g_autoptr(GRegex) ids_regex = g_regex_new(root_ids, 0, 0, NULL);
    for (fw_frame_id id = 1; id < edit->frame_count; id++) {
        fw_frame frame = edit->frames[id];
        /* Most names hold nothing that a rule looks for, and matching is slow. */
        bool is_suspect =
            is_root[id] || strpbrk(frame.name, "+:[#$'<>.") || strstr(frame.name, "0x");
        if (!is_suspect || frame.kind == FW_KIND_THREAD || !strpbrk(frame.name, "0123456789"))
            continue;
        g_autofree char *name =
            stable_name(&(rules){noise_regex, address_regex, ids_regex}, frame.name, is_root[id]);
        frame.name = g_string_chunk_insert(edit->texts, name);
        fw_edit_replace(edit, id, frame);
    }
}
