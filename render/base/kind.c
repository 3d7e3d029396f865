#include "base/kind.h"

#include <glib.h>

const char *fw_kind_name(fw_kind kind)
{
    static const char *const names[] = {
        [FW_KIND_UNKNOWN] = "",        [FW_KIND_THREAD] = "thread",
        [FW_KIND_KERNEL] = "kernel",   [FW_KIND_NATIVE] = "native",
        [FW_KIND_JAVA] = "java",       [FW_KIND_JIT] = "jit",
        [FW_KIND_CLASS] = "class",     [FW_KIND_WAKER] = "waker",
        [FW_KIND_APP] = "app",         [FW_KIND_DEPENDENCY] = "dependency",
        [FW_KIND_CORE] = "core",       [FW_KIND_INIT] = "init",
        [FW_KIND_V8] = "v8",           [FW_KIND_CPP] = "cpp",
        [FW_KIND_REGEXP] = "regexp",   [FW_KIND_WASM] = "wasm",
        [FW_KIND_BUILTIN] = "builtin", [FW_KIND_BUNDLE] = "bundle",
        [FW_KIND_PROMISE] = "promise", [FW_KIND_FUNCTION] = "function",
        [FW_KIND_IDLE] = "idle",       [FW_KIND_LABEL] = "label",
        [FW_KIND_PYTHON] = "python",
    };
    return kind < G_N_ELEMENTS(names) ? names[kind] : "";
}

fw_kind fw_kind_named(fw_slice name)
{
    for (fw_kind kind = FW_KIND_UNKNOWN + 1; *fw_kind_name(kind); kind++)
        if (strlen(fw_kind_name(kind)) == name.size &&
            g_ascii_strncasecmp(fw_kind_name(kind), name.data, name.size) == 0)
            return kind;
    return FW_KIND_UNKNOWN;
}

char **fw_kind_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (fw_kind kind = FW_KIND_UNKNOWN + 1; *fw_kind_name(kind); kind++)
        g_strv_builder_add(names, fw_kind_name(kind));
    return g_strv_builder_end(names);
}

char *fw_kinds_list(fw_kinds kinds)
{
    GString *list = g_string_new(NULL);
    for (fw_kind kind = FW_KIND_UNKNOWN + 1; *fw_kind_name(kind); kind++)
        if (fw_kinds_has(kinds, kind))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", fw_kind_name(kind));
    return g_string_free(list, FALSE);
}
