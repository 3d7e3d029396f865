/*
 * Flamewright: profiles in, flame graphs and reports out.
 *
 *     options -> profile -> scene    -> SVG, HTML, PNG, PDF, or your own cairo_t
 *                        -> report   -> text, JSON, CSV, Markdown
 *                        -> document -> PDF, Markdown, JSON, and its pictures
 *                        -> folded, pprof, speedscope
 *                        -> history -> trend -> tables and charts
 *
 * Rules that hold for every function:
 *
 * Failure    Only a function that takes `fw_error **error` can fail. It then returns false or NULL
 *            and stores an error in `*error`, which must be NULL before the call, for the caller
 *            to release with fw_error_free(). Pass NULL for `error` to do without the reason.
 * Ownership  An object that a function returns is the caller's, to release with its type's `_free`,
 *            unless it is const. What is const belongs to the object that it came from, and lives
 *            as long. Arguments are borrowed for the call only, unless the function says otherwise.
 * NULL       Every `_free` accepts NULL, and a NULL `const fw_options *` means the defaults. No
 *            other pointer may be NULL, unless the function says so.
 * Text       Strings are UTF-8, paths excepted. The locale changes no number and no output.
 * Threads    Separate objects can be used from separate threads, and so can one object that all of
 *            them take as const. A callback runs on the thread of the call that it serves.
 *            Nothing runs beside a call, unless the option "jobs" is above 1: a large compressed
 *            input is then unpacked on a second thread. A call that is too short of stack to
 *            demangle does that on a thread of its own, and waits for it.
 * Process    The library never prints, exits, starts a program or reads the environment. GLib
 *            aborts when memory runs out, and when a name needs a system font, fontconfig reads its
 *            own settings and Pango starts threads. Cairo, Pango, libpng and libarchive are
 *            loaded at their first use.
 * Growth     Enums gain values at the end, and options are added by name, so a program keeps
 *            working with later versions. The wording of messages may change.
 */
#ifndef FLAMEWRIGHT_H
#define FLAMEWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define FW_API __attribute__((visibility("default")))
#else
#define FW_API
#endif

/* The version of the library in use, such as "1.1.0". The string is static. */
FW_API const char *fw_version(void);

/* ---- Errors and messages ---- */

/* Why a call failed. */
typedef struct fw_error fw_error;

typedef enum fw_error_code {
    FW_ERROR_INPUT,     /* the input is unreadable, past a limit, or lacks what was asked for */
    FW_ERROR_OUTPUT,    /* the output could not be written */
    FW_ERROR_USAGE,     /* an option or argument is wrong whatever the input */
    FW_ERROR_CANCELLED, /* the progress callback said to stop */
} fw_error_code;

/* Which kind of failure it was. */
FW_API fw_error_code fw_error_get_code(const fw_error *error);

/*
 * What went wrong, where, and what to do about it. It is safe to print on a terminal, may have
 * several lines, and does not end in a newline. Options are named as the command spells them.
 */
FW_API const char *fw_error_get_message(const fw_error *error);

/* Releases the error and its message. */
FW_API void fw_error_free(fw_error *error);

/*
 * A copy of `text` that is safe to show: valid UTF-8, with control characters, and others that
 * reorder text or that XML forbids, spelled out as \x01 or \u202e. Release it with free().
 */
FW_API char *fw_printable(const char *text);

/*
 * The one of `names`, which ends in NULL, that `word` was most likely meant to be: it differs from
 * that name, or from a part of it, by a few slips of the keys. NULL if none is so near.
 */
FW_API const char *fw_nearest_name(const char *word, const char *const *names);

/* ---- Options ---- */

/* How to read, what to select, and how to draw or list it. */
typedef struct fw_options fw_options;

/* Options with every default, and no callbacks. */
FW_API fw_options *fw_options_new(void);

/* Releases the options. What was made with them stays valid. */
FW_API void fw_options_free(fw_options *options);

/*
 * Sets an option by the command's own long name, without the dashes. A flag takes NULL, "true" or
 * "false". A repeatable option gains a value; any other is replaced. An unknown name or a bad value
 * fails with FW_ERROR_USAGE and changes nothing. "nameattr" reads its file at once, and so may fail
 * with FW_ERROR_INPUT.
 *
 * Give the same options to reading and to what follows. "label", "from", "to" and most of the group
 * "Reading" act only as a profile is read; given later alone, the first three fail with
 * FW_ERROR_USAGE, and so does "threads" as "id". "threads", "metric", "view" and "calls" matter to
 * both. For a chart and a strip in HTML, read with "timeline". For pprof output, read with
 * "lossless". For the costs of lines in a report, a page or a document, read with "keep-lines".
 */
FW_API bool fw_options_set(fw_options *options, const char *name, const char *value,
                           fw_error **error);

typedef enum fw_message_level {
    FW_MESSAGE_NOTE,    /* worth knowing; the result is whole */
    FW_MESSAGE_WARNING, /* some input was skipped or repaired; an error under "strict" */
} fw_message_level;

/* Receives a message that is safe to print on a terminal, and valid only during the call. */
typedef void fw_message_fn(void *closure, fw_message_level level, const char *message);

/* Told how many bytes of an input have been read, of `size` (0 if unknown). False cancels. */
typedef bool fw_progress_fn(void *closure, uint64_t done, uint64_t size);

/*
 * Has notes and warnings passed to `callback` or, for NULL, dropped. `closure` stays the caller's,
 * and must live as long as the options and any scene or document that is made with them.
 */
FW_API void fw_options_on_message(fw_options *options, fw_message_fn *callback, void *closure);

/* Has `callback`, unless it is NULL, called now and then during a read. `closure` is as above. */
FW_API void fw_options_on_progress(fw_options *options, fw_progress_fn *callback, void *closure);

/*
 * Whether the options ask for lines outright, so that it is worth getting them from a profiler that
 * is slow to give them.
 */
FW_API bool fw_options_need_lines(const fw_options *options);

/* A row of the table of options, for building a command line or its help. Rows are static. */
typedef struct fw_option fw_option;

/* The option at `index`, counting from 0, or NULL past the last. Versions differ in order. */
FW_API const fw_option *fw_option_at(size_t index);

/* The option of exactly this name, or NULL. */
FW_API const fw_option *fw_option_find(const char *name);

/* Its name for fw_options_set(), such as "max-depth". */
FW_API const char *fw_option_get_name(const fw_option *option);

/* What stands for its value in a help text, such as "N" or "name|weight"; NULL for a flag. */
FW_API const char *fw_option_get_argument(const fw_option *option);

/* What it does, in one short line. */
FW_API const char *fw_option_get_help(const fw_option *option);

/* The heading to list it under. Options of one group are adjacent. */
FW_API const char *fw_option_get_group(const fw_option *option);

/* Its values, as "a|b|c", or NULL if they are no fixed list. Release the string with free(). */
FW_API char *fw_option_list_choices(const fw_option *option);

/* Whether each use adds a value, and does not replace the last. */
FW_API bool fw_option_is_repeatable(const fw_option *option);

/* Whether it means anything to the command of that name, such as "draw", "top" or "convert". */
FW_API bool fw_option_applies_to(const fw_option *option, const char *command);

/* ---- Profiles ---- */

/* Stacks and their weights, added up into a call tree. */
typedef struct fw_profile fw_profile;

/* An empty profile, to read into or to build. */
FW_API fw_profile *fw_profile_new(void);

/* Gives up the profile. A scene or a document that was made from it stays valid. */
FW_API void fw_profile_free(fw_profile *profile);

/*
 * Reads a file in any known format and adds it to `profile`. It may be compressed, or a zip or tar
 * of several; for all but gzip, libarchive is loaded when it is first needed. The format is found
 * from the content. Every metric of every input is kept. Of a perf.data, read the output
 * of `perf script`. A truncated file gives what is complete in it, with a warning.
 *
 * Fails with FW_ERROR_INPUT if the file cannot be read, is in no known format, is past a limit or
 * has no metric to add to the profile, and with FW_ERROR_CANCELLED if the progress callback says
 * so. A failure leaves `profile` as it was.
 */
FW_API bool fw_profile_read_file(fw_profile *profile, const char *path, const fw_options *options,
                                 fw_error **error);

/*
 * As fw_profile_read_file(), from where `fd` stands. It may be a pipe, and is left open. `name`
 * stands for the input in messages and titles; NULL means standard input.
 */
FW_API bool fw_profile_read_fd(fw_profile *profile, int fd, const char *name,
                               const fw_options *options, fw_error **error);

/* As fw_profile_read_fd(), from `size` bytes that are not needed after the call. */
FW_API bool fw_profile_read_buffer(fw_profile *profile, const void *data, size_t size,
                                   const char *name, const fw_options *options, fw_error **error);

/*
 * As fw_profile_read_fd(), but each profile in an archive becomes one of its own, for
 * fw_profile_diff_runs(). Any other input gives one. The list ends in NULL; release each profile,
 * and then the list with free(). More than 100 fail with FW_ERROR_INPUT.
 */
FW_API fw_profile **fw_profile_read_runs(int fd, const char *name, const fw_options *options,
                                         fw_error **error);

/* What a file seems to be, by its name and its start. */
typedef enum fw_content {
    FW_CONTENT_OTHER,       /* such as a README, a log, a program, or what is no regular file */
    FW_CONTENT_PROFILE,     /* or named like one, so that it is an error if it is none */
    FW_CONTENT_DOUBTFUL,    /* a short text such as "build 42": read it if there is no other */
    FW_CONTENT_ARCHIVE,     /* a zip or a tar */
    FW_CONTENT_UNSUPPORTED, /* a profile that is recognised but not read; a warning says why */
} fw_content;

/*
 * Stores what a file is, so that the profiles of a folder can be picked as those of an archive are.
 * Fails with FW_ERROR_INPUT if the file cannot be read.
 */
FW_API bool fw_content_of_file(const char *path, const fw_options *options, fw_content *content,
                               fw_error **error);

/*
 * Adds a copy of `other`, just as if its inputs had been read into `profile`, with the same
 * warnings and failures. A mistake in building `other` fails with FW_ERROR_USAGE.
 */
FW_API bool fw_profile_add_profile(fw_profile *profile, const fw_profile *other,
                                   const fw_options *options, fw_error **error);

/* What a weight measures. These are also the base units of all figures. */
typedef enum fw_unit {
    FW_UNIT_COUNT,
    FW_UNIT_NANOSECONDS,
    FW_UNIT_BYTES,
} fw_unit;

/* What a frame is. */
typedef enum fw_kind {
    FW_KIND_UNKNOWN,
    FW_KIND_THREAD,
    FW_KIND_KERNEL,
    FW_KIND_NATIVE,
    FW_KIND_JAVA,
    FW_KIND_JIT,        /* generated code of a runtime that the profile does not name */
    FW_KIND_CLASS,      /* the type that was allocated or locked */
    FW_KIND_WAKER,      /* part of the stack that woke a blocked thread */
    FW_KIND_APP,        /* a script of the program's own */
    FW_KIND_DEPENDENCY, /* a script of a package that it uses */
    FW_KIND_CORE,       /* a script of the runtime's */
    FW_KIND_INIT,       /* Node's start-up and loading of modules */
    FW_KIND_V8,         /* the JavaScript engine itself */
    FW_KIND_CPP,        /* other machine code under a JavaScript runtime */
    FW_KIND_REGEXP,     /* a compiled regular expression */
    FW_KIND_WASM,       /* WebAssembly */
    FW_KIND_BUILTIN,    /* a function that PHP, Python or Ruby provides */
    FW_KIND_BUNDLE,     /* these two are CFEngine's */
    FW_KIND_PROMISE,
    FW_KIND_FUNCTION, /* of CFEngine, or of PHP outside any namespace */
    FW_KIND_IDLE,     /* code that the profiler says was waiting */
    FW_KIND_LABEL,    /* not a function: a name that the program gave to a piece of its work */
    FW_KIND_PYTHON,
} fw_kind;

/* A frame of one profile. It means nothing to another. */
typedef uint32_t fw_frame_id;

/*
 * The next three build a profile by hand. Like a Cairo context, a profile remembers its first
 * mistake and ignores later stacks; whatever is then made of it fails with FW_ERROR_USAGE.
 */

/*
 * Adds a metric, and returns its position in the `weights` of later stacks. The profile's first
 * metric is its default. A count is labelled with its name, and is not taken for samples, so a
 * check judges no noise by it. These are mistakes: no name, an unknown unit, a second unit for a
 * name.
 */
FW_API int fw_profile_add_metric(fw_profile *profile, const char *name, fw_unit unit);

/*
 * The id of this frame, which is the same for equal frames. `file` and `line` are NULL and 0 if
 * unknown. Invalid UTF-8 is repaired, and a name is cut at 64 KiB. No name, or an unknown kind, is
 * a mistake.
 */
FW_API fw_frame_id fw_profile_add_frame(fw_profile *profile, const char *name, const char *file,
                                        int line, fw_kind kind);

/*
 * Adds a stack of `depth` frames, outermost first, with one self weight for each metric. With no
 * frames, it is called "[no stack]". These are mistakes: no metric yet, an unknown id, over 100,000
 * frames, a weight below 0 or not finite.
 */
FW_API void fw_profile_add_stack(fw_profile *profile, const fw_frame_id *stack, size_t depth,
                                 const double *weights);

/* The next ones look into a profile as it was read or built, before any option selects from it. */

/* How many weights each stack has. */
FW_API size_t fw_profile_get_metric_count(const fw_profile *profile);

/* The name of the metric at `index`, which "metric" takes; NULL past the last. */
FW_API const char *fw_profile_get_metric_name(const fw_profile *profile, size_t index);

/* Its unit; FW_UNIT_COUNT past the last. */
FW_API fw_unit fw_profile_get_metric_unit(const fw_profile *profile, size_t index);

/* The frame's name; NULL for an id that the profile does not have. */
FW_API const char *fw_profile_get_frame_name(const fw_profile *profile, fw_frame_id frame);

/* Its source file, or NULL if that is unknown. */
FW_API const char *fw_profile_get_frame_file(const fw_profile *profile, fw_frame_id frame);

/* The line in that file where it is defined, or 0 if that is unknown. */
FW_API int fw_profile_get_frame_line(const fw_profile *profile, fw_frame_id frame);

/* What it is. A stack from a profiler that knows threads starts with an FW_KIND_THREAD. */
FW_API fw_kind fw_profile_get_frame_kind(const fw_profile *profile, fw_frame_id frame);

/* Receives what fw_profile_add_stack() takes, valid only during the call. False stops the walk. */
typedef bool fw_stack_fn(void *closure, const fw_frame_id *stack, size_t depth,
                         const double *weights);

/* Visits each distinct stack that has weight, callers first. Returns false if stopped. */
FW_API bool fw_profile_walk_stacks(const fw_profile *profile, fw_stack_fn *visit, void *closure);

/*
 * What changed, as a new profile that needs neither side again. Scenes of it are drawn by change,
 * and the diff and check reports need one. It holds the one metric that the options choose. Fails
 * with FW_ERROR_INPUT if a side is empty or weighs nothing, or lacks that metric or has it in
 * another unit.
 */
FW_API fw_profile *fw_profile_diff(const fw_profile *before, const fw_profile *after,
                                   const fw_options *options, fw_error **error);

/*
 * As fw_profile_diff(), of 1 to 100 runs a side. A side is the mean of its runs, and a check judges
 * noise by their spread.
 */
FW_API fw_profile *fw_profile_diff_runs(const fw_profile *const *before, size_t before_count,
                                        const fw_profile *const *after, size_t after_count,
                                        const fw_options *options, fw_error **error);

/*
 * Whether the metric that the options choose has two sides, as in the result of fw_profile_diff(),
 * a two-column folded file or a pprof diff.
 */
FW_API bool fw_profile_is_diff(const fw_profile *profile, const fw_options *options);

/* ---- Output ---- */

/*
 * Each function that writes takes some of these, and fails with FW_ERROR_USAGE for the others. The
 * same input and options always give the same bytes.
 */
typedef enum fw_output_format {
    FW_OUTPUT_SVG,
    FW_OUTPUT_PNG,
    FW_OUTPUT_PDF,
    FW_OUTPUT_TEXT,
    FW_OUTPUT_JSON,
    FW_OUTPUT_CSV,
    FW_OUTPUT_MARKDOWN,
    FW_OUTPUT_HTML,
    FW_OUTPUT_FOLDED,
    FW_OUTPUT_PPROF,
    FW_OUTPUT_SPEEDSCOPE,
    FW_OUTPUT_JUNIT,
} fw_output_format;

/*
 * Takes all of the next `size` bytes, or returns false with the cause in errno. It is then not
 * called again, and the function that was writing fails with FW_ERROR_OUTPUT.
 */
typedef bool fw_write_fn(void *closure, const void *data, size_t size);

/*
 * An fw_write_fn whose closure points to an int: an open descriptor, which stays the caller's. It
 * waits for one that does not block. As with write(2), a pipe without a reader raises SIGPIPE.
 */
FW_API bool fw_write_to_fd(void *fd, const void *data, size_t size);

/*
 * A file to be written. Nothing changes until it is saved. Its content is held in memory or, if it
 * is large, in a file without a name on the same disk.
 */
typedef struct fw_file fw_file;

/*
 * An empty file. Fails at once, with FW_ERROR_OUTPUT, if `path` plainly cannot be written. A
 * relative path is followed again when the file is saved.
 */
FW_API fw_file *fw_file_new(const char *path, fw_error **error);

/* An fw_write_fn whose closure is an fw_file. It appends to the content, and always succeeds. */
FW_API bool fw_file_write(void *file, const void *data, size_t size);

/*
 * Saves several files together: none is replaced until all are on disk. A replaced file keeps its
 * permissions, a symbolic link is followed, and a device, a FIFO or /dev/fd/N is written in place.
 * While there are temporary files, the calling thread holds back a signal such as SIGINT if that
 * would end the process, so that none is left behind. The files remain the caller's to free.
 *
 * Fails with FW_ERROR_OUTPUT, or with FW_ERROR_USAGE if two of them are the same file.
 */
FW_API bool fw_files_save(fw_file *const *files, size_t count, fw_error **error);

/* Releases the file, without saving it. */
FW_API void fw_file_free(fw_file *file);

/*
 * Writes what the options select of a profile as FW_OUTPUT_FOLDED, _PPROF (gzipped) or _SPEEDSCOPE.
 * Only pprof holds more than one metric. Fails with FW_ERROR_INPUT if the profile is empty, lacks
 * the metric or has weights that the format cannot hold.
 */
FW_API bool fw_profile_write(const fw_profile *profile, const fw_options *options,
                             fw_output_format format, fw_write_fn *write, void *closure,
                             fw_error **error);

/* ---- Pictures ---- */

/* A finished layout, ready for any backend. */
typedef struct fw_scene fw_scene;

/*
 * Lays out what the options select. The scene copies the options and keeps a reference to the
 * profile, so both may be freed at once; but the profile must not be added to while the scene
 * lives. With the option "cp" it reads and writes ./palette.map.
 *
 * Fails with FW_ERROR_INPUT if there is nothing to draw, or the profile lacks what is asked for (a
 * metric, a function, times for a chart), and with FW_ERROR_USAGE for options that cannot go
 * together.
 */
FW_API fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options,
                              fw_error **error);

/* Releases the scene and its boxes. */
FW_API void fw_scene_free(fw_scene *scene);

/* The width in pixels, of 96 to the inch. A PNG has that many times the option "scale". */
FW_API double fw_scene_get_width(const fw_scene *scene);

/* The height, in the same pixels. */
FW_API double fw_scene_get_height(const fw_scene *scene);

/* One drawn frame, for hit testing. */
typedef struct fw_box fw_box;

/* The box at `index`, counting from 0, or NULL past the last. */
FW_API const fw_box *fw_scene_get_box(const fw_scene *scene, size_t index);

/* The frame's full name, which may need fw_printable(). A root is "all", or a chart's thread. */
FW_API const char *fw_box_get_name(const fw_box *box);

/* Its weight in the metric's base unit. In a chart: its duration, or a thread's busy time. */
FW_API double fw_box_get_value(const fw_box *box);

/* Stores its top left corner and size, in pixels from the scene's top left. Any may be NULL. */
FW_API void fw_box_get_bounds(const fw_box *box, double *x, double *y, double *width,
                              double *height);

/*
 * Writes the scene as FW_OUTPUT_SVG, _HTML, _PNG or _PDF, as often as is wanted. HTML ignores
 * "size" and "preset", so its boxes may then differ. A picture past the format's limit of size
 * fails with FW_ERROR_OUTPUT, and a reversed chart in HTML with FW_ERROR_USAGE.
 */
FW_API bool fw_scene_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                           void *closure, fw_error **error);

/* As fw_scene_write(), saved as fw_files_save() does: a failure leaves an old file as it was. */
FW_API bool fw_scene_write_file(const fw_scene *scene, fw_output_format format, const char *path,
                                fw_error **error);

struct _cairo; /* cairo_t */

/*
 * Draws the scene into the caller's context, from (0, 0) of its user space and one unit to the
 * pixel. Its clip, operator and antialiasing apply, and the theme "auto" is light. The context's
 * state is left as it was; a failure shows in cairo_status().
 */
FW_API void fw_scene_draw(const fw_scene *scene, struct _cairo *cr);

/* ---- Reports ---- */

/* Figures about a profile, ready to print. */
typedef struct fw_report fw_report;

typedef enum fw_report_type {
    FW_REPORT_TOP,     /* functions by cost */
    FW_REPORT_TREE,    /* the call tree or, with "calls", every call */
    FW_REPORT_SUMMARY, /* selected, idle and running; buckets; top leaves */
    FW_REPORT_INFO,    /* format, metrics, threads and kinds */
    FW_REPORT_DIFF,    /* of a diff: functions by change */
    FW_REPORT_CHECK,   /* a verdict on a diff, or on any profile's budgets */
    FW_REPORT_SOURCE,  /* the hottest functions, line by line */
} fw_report_type;

/*
 * Works out a report, which needs neither the profile nor the options again. Fails with
 * FW_ERROR_INPUT if the profile is empty or lacks what is asked for, such as a metric, and with
 * FW_ERROR_USAGE if it has only one side where two are needed. A regression is no failure.
 */
FW_API fw_report *fw_report_new(const fw_profile *profile, fw_report_type type,
                                const fw_options *options, fw_error **error);

/* False only for a check that found a regression or an exceeded budget. */
FW_API bool fw_report_has_passed(const fw_report *report);

typedef enum fw_verdict {
    FW_VERDICT_PASS,
    FW_VERDICT_FAIL,
    FW_VERDICT_INCONCLUSIVE, /* nothing failed, but noise could hide a regression */
} fw_verdict;

/* A report that is no check passes. */
FW_API fw_verdict fw_report_get_verdict(const fw_report *report);

/* Rows of a report: one of the lists in its JSON. */
typedef struct fw_table fw_table;

/* The table under that key of the JSON, such as "functions" or "failures"; or NULL. */
FW_API const fw_table *fw_report_get_table(const fw_report *report, const char *name);

/* All of its rows, unless the option "top" limits them. */
FW_API size_t fw_table_get_row_count(const fw_table *table);

/* A column's name as in CSV, such as "self" or "before_total"; NULL past the last. */
FW_API const char *fw_table_get_column_name(const fw_table *table, size_t index);

/* A cell's text, which may not be safe to print; NULL if it is unknown, a number or no cell. */
FW_API const char *fw_table_get_text(const fw_table *table, size_t row, const char *column);

/* A cell's number, in its base unit; NAN if it is unknown, a text or no cell. */
FW_API double fw_table_get_number(const fw_table *table, size_t row, const char *column);

/* Writes the report as FW_OUTPUT_TEXT, _JSON, _CSV or _MARKDOWN; a check also as _JUNIT. */
FW_API bool fw_report_write(const fw_report *report, fw_output_format format, fw_write_fn *write,
                            void *closure, fw_error **error);

/* Releases the report. */
FW_API void fw_report_free(fw_report *report);

/* ---- Trends ---- */

/* Builds of one program, in order. It keeps them in little memory. */
typedef struct fw_history fw_history;

/* An empty history. It copies the options, which choose the metric, selection and limits. */
FW_API fw_history *fw_history_new(const fw_options *options);

/*
 * Adds the next build, which has up to 100 runs; with none, it is a gap. The runs are not needed
 * again. Fails with FW_ERROR_INPUT if one is empty or lacks the first build's metric, and with
 * FW_ERROR_USAGE past 2,000 builds. A failure adds no build.
 */
FW_API bool fw_history_add(fw_history *history, const char *name, const fw_profile *const *runs,
                           size_t count, fw_error **error);

/* Releases the history. */
FW_API void fw_history_free(fw_history *history);

/* The steps and slow drifts of a history, and the functions to blame. */
typedef struct fw_trend fw_trend;

/*
 * Finds them. `history` must outlive the trend, and must not be added to meanwhile. Of the options,
 * only those for pictures and tables count. Fails with FW_ERROR_INPUT unless two builds have
 * weight.
 */
FW_API fw_trend *fw_trend_new(const fw_history *history, const fw_options *options,
                              fw_error **error);

/* Its tables are "builds" and "changes". */
FW_API const fw_report *fw_trend_get_report(const fw_trend *trend);

/* Writes it as a report is written, or its charts as a scene is. HTML has each change's diff. */
FW_API bool fw_trend_write(const fw_trend *trend, fw_output_format format, fw_write_fn *write,
                           void *closure, fw_error **error);

/* Releases the trend. */
FW_API void fw_trend_free(fw_trend *trend);

/* ---- Documents ---- */

/* All there is to say of a profile: pictures, tables and a verdict. Each warning comes once. */
typedef struct fw_document fw_document;

typedef enum fw_document_part {
    FW_DOCUMENT_WHOLE,   /* as PDF or HTML; or summed up as JSON, or in 60,000 bytes of Markdown */
    FW_DOCUMENT_GRAPH,   /* as a scene is written, but a PNG past its limits loses rows */
    FW_DOCUMENT_DIFF,    /* likewise. Only with a diff */
    FW_DOCUMENT_CHECK,   /* as a report is written. Only with a diff or budgets */
    FW_DOCUMENT_VERDICT, /* the check without its tables */
    FW_DOCUMENT_TREND,   /* as a trend is written. Only after fw_document_set_trend() */
} fw_document_part;

/*
 * Prepares a document. `diff` compares `profile` with its baseline, in the same options; it may be
 * NULL, and `profile` may then be a diff itself. It holds on to its profiles and options as a scene
 * does, and fails as a scene or a report would.
 */
FW_API fw_document *fw_document_new(const fw_profile *profile, const fw_profile *diff,
                                    const fw_options *options, fw_error **error);

/* Has the whole document tell of `trend`, which must outlive it. The verdict stays as it is. */
FW_API void fw_document_set_trend(fw_document *document, const fw_trend *trend);

/* Whether that part can be written. */
FW_API bool fw_document_has_part(const fw_document *document, fw_document_part part);

/* False only if it has a check, and that did not pass. */
FW_API bool fw_document_has_passed(const fw_document *document);

/* That of its check. A document without one passes. */
FW_API fw_verdict fw_document_get_verdict(const fw_document *document);

/* Writes one part, in a format listed above. A part that it lacks fails with FW_ERROR_USAGE. */
FW_API bool fw_document_write(const fw_document *document, fw_document_part part,
                              fw_output_format format, fw_write_fn *write, void *closure,
                              fw_error **error);

/* Releases the document. */
FW_API void fw_document_free(fw_document *document);

#ifdef __cplusplus
}
#endif

#endif
