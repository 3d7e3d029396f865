/* The Firefox Profiler's JSON, which samply writes too: processed, or raw as Gecko leaves it. */
#include "read/formats/firefox/addresses.h"
#include "read/formats/firefox/samples.h"
#include "read/reader/format.h"

/* A thread that has something to add. */
typedef struct member {
    fw_ff_scope scope;
    fw_node_id root;
    fw_track *track;
} member;

/* The first member that a thread's samples cannot be read without and that it lacks, or NULL. */
static const char *find_missing(const fw_ff_store *store)
{
    const fw_ff_table *stacks = store->tables[FW_FF_STACKS];
    const fw_ff_table *frames = store->tables[FW_FF_FRAMES];
    if (!stacks)
        return fw_ff_table_name(FW_FF_STACKS);
    if (!stacks->columns[FW_FF_PREFIX] && !stacks->columns[FW_FF_PREFIX_OFFSET])
        return "stackTable.prefix";
    if (!frames)
        return fw_ff_table_name(FW_FF_FRAMES);
    if (frames->columns[FW_FF_LOCATION])
        return store->strings ? NULL : "stringTable";
    if (!store->tables[FW_FF_FUNCS])
        return fw_ff_table_name(FW_FF_FUNCS);
    return store->strings ? NULL : "stringArray";
}

/* Every main thread is "GeckoMain", and in older samply even those of other programs are. */
static char *name_of(fw_reader *reader, const fw_ff_thread *thread)
{
    g_autofree char *name = fw_reader_text(reader, thread->name);
    if (thread->process_name.size == 0 || (*name && !g_str_equal(name, "GeckoMain")))
        return g_steal_pointer(&name);
    g_autofree char *process = fw_reader_text(reader, thread->process_name);
    if (!*name || !thread->process->meta->is_gecko)
        return g_steal_pointer(&process);
    return g_strdup_printf("%s (%s)", name, process);
}

static member enlist(fw_ff_scope scope)
{
    fw_slice id = scope.thread->id;
    fw_slice_strip_suffix(&id, ".0"); /* a whole number, as some programs write it */
    g_autofree char *name = name_of(scope.reader, scope.thread);
    fw_node_id root = fw_reader_thread(scope.reader, fw_slice_of(name), id);
    return (member){scope, root, fw_reader_track(scope.reader, name, FW_UNIT_NANOSECONDS)};
}

static int by_root(gconstpointer left, gconstpointer right)
{
    const member *a = left;
    const member *b = right;
    return (a->root > b->root) - (a->root < b->root);
}

static void refuse_thread(fw_reader *reader, const fw_ff_thread *thread)
{
    fw_ff_store store = fw_ff_thread_view(thread);
    fw_log_fail(reader->log, 0, "thread %u has samples but no '%s'; %s", thread->number,
                find_missing(&store),
                thread->process->meta->is_too_new
                    ? "its version of the format is newer than any known, so update Flamewright"
                    : "the file is damaged, so save it again");
}

/* Threads with one root end up together, so that the stacks they share are built once. */
static GArray *list_members(fw_reader *reader, const fw_ff_document *document)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(member));
    const fw_ff_thread *unreadable = NULL;
    for (unsigned i = 0; i < document->threads->len; i++) {
        const fw_ff_thread *thread = g_ptr_array_index(document->threads, i);
        if (!fw_ff_has_samples(thread))
            continue;
        fw_ff_scope scope = {reader, thread, fw_ff_thread_view(thread)};
        const char *missing = find_missing(&scope.store);
        if (!missing) {
            member enlisted = enlist(scope);
            g_array_append_val(members, enlisted);
        } else if (document->is_whole) {
            fw_log_repair_at(reader->log, "a thread that lacks a table is left out",
                             "thread %u, '%s'", thread->number, missing);
            unreadable = unreadable ? unreadable : thread;
        }
    }
    if (members->len == 0 && unreadable)
        refuse_thread(reader, unreadable);
    if (members->len == 0 && !document->is_whole)
        fw_log_fail(reader->log, 0,
                    "the file is truncated before any thread has both its samples and their "
                    "names; save or copy it again");
    g_array_sort(members, by_root);
    return members;
}

static void read_file(fw_reader *reader)
{
    const fw_ff_document *document = fw_ff_document_read(reader);
    if (reader->log->error)
        return;

    g_autoptr(GArray) members = list_members(reader, document);
    fw_ff_samples samples = fw_ff_samples_start(reader, document);
    for (unsigned i = 0; i < members->len && !reader->log->error; i++) {
        const member *next = &g_array_index(members, member, i);
        fw_ff_samples_add(&samples, &next->scope, next->root, next->track);
    }
    if (reader->log->error || members->len == 0)
        return;

    /* Allocations may all lack a size, and there has to be a metric. */
    if (fw_profile_metric_count(reader->profile) == 0)
        fw_profile_ensure_metric(reader->profile, "samples", FW_UNIT_COUNT, FW_ROLE_SAMPLES);
    fw_ff_samples_finish(&samples);
    reader->thread_roots = FW_ROOTS_IF_SEVERAL;
    fw_ff_report_addresses(reader, g_array_index(members, member, 0).scope.thread->process->meta);
}

/* There are several, so that one is met early whichever long member comes first. */
static const char *const marks[] = {
    "meta.preprocessedProfileVersion",
    "meta.stackwalk",
    "meta.interval threads",
    "libs[].breakpadId",
    "shared.stackTable",
    "shared.stringArray",
    "threads[].frameTable",
    "threads[].stackTable",
    "threads[].stringArray",
    "threads[].stringTable",
    "threads[].samples.schema",
    "processes[].threads processes[].meta",
    "profile.meta.stackwalk",
    "profile.libs[].breakpadId",
    "profile.threads[].samples",
    NULL,
};

const fw_format fw_format_firefox = {"firefox", read_file, .json_marks = marks};
