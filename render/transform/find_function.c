#include "transform/find_function.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/redact.h"
#include "transform/ranking.h"

/* fw_ranked for the functions that have any weight, by self weight or by its change. */
static GArray *list_functions(const fw_selection *selection)
{
    if (selection->is_diff)
        return fw_rank_changes(selection);
    g_autofree fw_frame_id *keys = fw_function_keys(selection->profile, selection->column, false);
    GArray *functions = fw_rank_functions(selection, keys, FW_SORT_SELF);
    while (functions->len > 0 &&
           g_array_index(functions, fw_ranked, functions->len - 1).cost.total == 0)
        g_array_set_size(functions, functions->len - 1);
    return functions;
}

/* "parse codec.js:12:5": how a user tells one function from another of the same name. */
static char *full_name(const fw_frame *frame)
{
    g_autofree char *location = fw_frame_location(frame);
    if (frame->column > 0)
        return g_strdup_printf("%s %s:%d", frame->name, location, frame->column);
    return g_strconcat(frame->name, *location ? " " : "", location, NULL);
}

static bool is_named(const fw_frame *frame, const char *wanted)
{
    if (!g_str_has_prefix(wanted, frame->name))
        return false;
    g_autofree char *full = full_name(frame);
    size_t size = strlen(wanted);
    return size == strlen(frame->name) ||
           (strncmp(wanted, full, size) == 0 && strchr(":", full[size]));
}

static bool find_matches(const GArray *functions, const char *wanted, GArray *matches,
                         fw_error **error)
{
    const fw_ranked *all = (const fw_ranked *)functions->data;
    g_autofree char *redacted = g_strdup(wanted);
    fw_redact_homes(redacted);
    for (unsigned i = 0; i < functions->len; i++)
        if (is_named(all[i].frame, redacted))
            g_array_append_val(matches, all[i]);
    if (matches->len > 0)
        return true;

    /* A name such as "f(int" is a poor pattern, but it is the missing function that matters. */
    g_autoptr(fw_pattern) pattern = fw_pattern_new("sandwich", wanted, NULL);
    g_autoptr(fw_error) failure = NULL;
    for (unsigned i = 0; pattern && i < functions->len; i++)
        if (fw_pattern_matches(pattern, all[i].frame->name, &failure))
            g_array_append_val(matches, all[i]);
    return fw_error_forward(failure, error);
}

static void list_candidates(const GArray *candidates, fw_error **error)
{
    enum {
        MOST = 10
    };
    for (unsigned i = 0; i < MIN(candidates->len, MOST); i++) {
        g_autofree char *name = full_name(g_array_index(candidates, fw_ranked, i).frame);
        fw_error_add_item(error, name);
    }
    if (candidates->len > MOST)
        fw_error_add_item(error, "…");
}

static bool fail_to_find(const GArray *functions, const char *wanted, fw_error **error)
{
    g_autofree const char **names = g_new0(const char *, functions->len + 1);
    for (unsigned i = 0; i < functions->len; i++)
        names[i] = g_array_index(functions, fw_ranked, i).frame->name;
    const char *nearest = fw_nearest_name(wanted, names);
    if (nearest)
        return fw_fail(error, FW_ERROR_INPUT,
                       "--sandwich '%s' matches no function; did you mean '%s'?", wanted, nearest);

    fw_fail(error, FW_ERROR_INPUT,
            "--sandwich '%s' matches no function; `flamewright top` lists them, starting with:",
            wanted);
    list_candidates(functions, error);
    return false;
}

bool fw_find_function(const fw_selection *selection, const char *wanted, unsigned rank,
                      fw_frame_id *function, fw_error **error)
{
    if (!wanted && !selection->is_diff) {
        *function = fw_function_at_rank(selection, rank);
        return true;
    }
    g_autoptr(GArray) functions = list_functions(selection);
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(fw_ranked));
    if (!wanted)
        g_array_append_val(matches, g_array_index(functions, fw_ranked, rank));
    else if (!find_matches(functions, wanted, matches, error))
        return false;

    if (matches->len == 1) {
        *function = g_array_index(matches, fw_ranked, 0).id;
        return true;
    }
    if (matches->len == 0)
        return fail_to_find(functions, wanted, error);
    fw_fail(error, FW_ERROR_INPUT,
            "--sandwich '%s' matches %u functions; give one in full:", wanted, matches->len);
    list_candidates(matches, error);
    return false;
}
