/*
 * Flamewright: profiles in, flame graphs and reports out.
 *
 *     options -> profile -> scene  -> SVG, HTML, PNG, PDF
 *                        -> report -> text, JSON, CSV, Markdown
 *                        -> document -> PDF, Markdown, JSON, and its pictures
 *                        -> folded, pprof, speedscope
 *
 * Rules that hold for every function:
 *
 * Failure    A function that takes `fw_error **error` returns false or NULL when it fails and, if
 *            `error` is not NULL, stores an error there for the caller to free.
 * Ownership  What `_new` returns is the caller's, to release with the matching `_free`, which
 *            accepts NULL. Arguments are borrowed for the call only. A returned string lives as
 *            long as the object it came from.
 * Options    A NULL `options` argument means the defaults.
 * Text       Strings are UTF-8, paths excepted. The locale changes no number and no output.
 * Threads    Separate objects can be used from separate threads, and so can one object that none
 *            of them changes.
 * Process    The library never prints, exits or reads the environment. GLib aborts when memory
 *            runs out, and fontconfig reads its own settings when a name needs a system font.
 * Growth     Enums gain values at the end; options are added by name. Neither changes the ABI.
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

/* The library's version, such as "0.1.0". */
FW_API const char *fw_version(void);

/* ---- Errors ---- */

typedef struct fw_error fw_error;

typedef enum fw_error_code {
    FW_ERROR_INPUT,     /* the input is unreadable, past a limit, or lacks what was asked for */
    FW_ERROR_OUTPUT,    /* the output could not be written */
    FW_ERROR_USAGE,     /* an option or argument is wrong whatever the input */
    FW_ERROR_CANCELLED, /* the progress callback said to stop */
} fw_error_code;

FW_API fw_error_code fw_error_get_code(const fw_error *error);
/* What went wrong, where, and what to do about it. Safe to print on a terminal. */
FW_API const char *fw_error_get_message(const fw_error *error);
FW_API void fw_error_free(fw_error *error);

/*
 * A copy of `text` that is safe to show: valid UTF-8, with control characters, and others that
 * reorder text or that XML forbids, spelled out as \x01 or \u202e. Release it with free().
 */
FW_API char *fw_printable(const char *text);

/* ---- Options ---- */

typedef struct fw_options fw_options;

FW_API fw_options *fw_options_new(void);
FW_API void fw_options_free(fw_options *options);

/*
 * Sets an option by the command's own long name, without the dashes. A flag takes NULL, "true" or
 * "false". A repeatable option gains a value; any other is replaced. An unknown name or a bad value
 * fails with FW_ERROR_USAGE and changes nothing.
 *
 * Give the same options to reading and to drawing: some, such as "threads", "metric" and "calls",
 * matter to both, and "label" acts only on reading.
 */
FW_API bool fw_options_set(fw_options *options, const char *name, const char *value,
                           fw_error **error);

typedef enum fw_message_level {
    FW_MESSAGE_NOTE,    /* worth knowing; the result is whole */
    FW_MESSAGE_WARNING, /* some input was skipped or repaired; an error under "strict" */
} fw_message_level;

/* Receives a message that is safe to print on a terminal. */
typedef void fw_message_fn(void *closure, fw_message_level level, const char *message);
/* Told how many bytes of an input have been read, of `size` (0 if unknown). False cancels. */
typedef bool fw_progress_fn(void *closure, uint64_t done, uint64_t size);

/* Either callback may be NULL, as it is at first. */
FW_API void fw_options_on_message(fw_options *options, fw_message_fn *callback, void *closure);
FW_API void fw_options_on_progress(fw_options *options, fw_progress_fn *callback, void *closure);

/* The table of options, for building a command line or its help. */
typedef struct fw_option fw_option;

/* The option at `index`, counting from 0, or NULL past the last. */
FW_API const fw_option *fw_option_at(size_t index);
FW_API const char *fw_option_get_name(const fw_option *option);
/* A placeholder such as "N" or the choices such as "name|weight"; NULL for a flag. */
FW_API const char *fw_option_get_argument(const fw_option *option);
FW_API const char *fw_option_get_help(const fw_option *option);
/* The heading to list it under. Options of one group are adjacent. */
FW_API const char *fw_option_get_group(const fw_option *option);
/* Whether each use adds a value, and does not replace the last. */
FW_API bool fw_option_is_repeatable(const fw_option *option);
/* Whether it means anything to `command`: "draw", "convert", or the name of a report. */
FW_API bool fw_option_applies_to(const fw_option *option, const char *command);

/* ---- Profiles ---- */

/* Stacks and their weights, added up into a call tree. */
typedef struct fw_profile fw_profile;

FW_API fw_profile *fw_profile_new(void);
FW_API void fw_profile_free(fw_profile *profile);

/*
 * Read a profile in any known format, plain or gzipped, and add it to `profile`. The format is
 * found from the content. Only the metrics that all inputs have are kept. A failure leaves
 * `profile` as it was.
 *
 * `name` stands for the input in messages and titles; NULL means standard input. `fd` is read to
 * its end and left open; it may be a pipe.
 */
FW_API bool fw_profile_read_file(fw_profile *profile, const char *path, const fw_options *options,
                                 fw_error **error);
FW_API bool fw_profile_read_fd(fw_profile *profile, int fd, const char *name,
                               const fw_options *options, fw_error **error);
FW_API bool fw_profile_read_buffer(fw_profile *profile, const void *data, size_t size,
                                   const char *name, const fw_options *options, fw_error **error);

/* Adds another profile, just as if its inputs had been read into this one. */
FW_API bool fw_profile_add_profile(fw_profile *profile, const fw_profile *other,
                                   const fw_options *options, fw_error **error);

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
    FW_KIND_BUILTIN,    /* a function that PHP provides */
    FW_KIND_BUNDLE,     /* these three are CFEngine's */
    FW_KIND_PROMISE,
    FW_KIND_FUNCTION,
    FW_KIND_IDLE,  /* code that the profiler says was waiting */
    FW_KIND_LABEL, /* not a function: a name that the program gave to a piece of its work */
} fw_kind;

typedef uint32_t fw_frame_id;

/*
 * Build a profile by hand. Like a Cairo context, a profile remembers its first mistake (a weight
 * that is negative or not finite, an unknown frame id, a stack past the limit of 100,000 frames)
 * and ignores later stacks; making a scene or a report from it then fails with that error.
 *
 * add_metric returns the metric's position in `weights`; the first is the default, and a count is
 * labelled with its name. add_frame takes NULL and 0 for an unknown location, and gives equal
 * frames one id. add_stack takes the outermost frame first, and one self weight per metric.
 */
FW_API int fw_profile_add_metric(fw_profile *profile, const char *name, fw_unit unit);
FW_API fw_frame_id fw_profile_add_frame(fw_profile *profile, const char *name, const char *file,
                                        int line, fw_kind kind);
FW_API void fw_profile_add_stack(fw_profile *profile, const fw_frame_id *stack, size_t depth,
                                 const double *weights);

/*
 * What changed, as a profile of its own: scenes of it are drawn by change, and the diff and check
 * reports need one. It holds the one metric that the options choose, which must be in the same unit
 * on both sides. With several runs, up to 100, a side is their mean.
 */
FW_API fw_profile *fw_profile_diff(const fw_profile *before, const fw_profile *after,
                                   const fw_options *options, fw_error **error);
FW_API fw_profile *fw_profile_diff_runs(const fw_profile *const *before, size_t before_count,
                                        const fw_profile *const *after, size_t after_count,
                                        const fw_options *options, fw_error **error);
/* Also true of a two-column folded file and of a pprof diff, unless the metric is one side alone.
 */
FW_API bool fw_profile_is_diff(const fw_profile *profile, const fw_options *options);

/* ---- Output ---- */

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

/* Takes all of the next `size` bytes, or returns false with the cause in errno. */
typedef bool fw_write_fn(void *closure, const void *data, size_t size);

/* A file to be written. Its content is held in memory, and nothing changes until it is saved. */
typedef struct fw_file fw_file;

/* Fails at once if `path` plainly cannot be written, so that no work is spent on it. */
FW_API fw_file *fw_file_new(const char *path, fw_error **error);
/* Appends to the content: an fw_write_fn whose closure is the fw_file. */
FW_API bool fw_file_write(void *file, const void *data, size_t size);
/*
 * Saves several files together: none is replaced until all are on disk. A replaced file keeps its
 * permissions, a symbolic link is followed, and a device, a FIFO or /dev/fd/N is written in place.
 * While there are temporary files, the calling thread holds back a signal such as SIGINT if that
 * would end the process, so that none is left behind.
 */
FW_API bool fw_files_save(fw_file *const *files, size_t count, fw_error **error);
FW_API void fw_file_free(fw_file *file);

/*
 * Writes what the options select of a profile as folded stacks, gzipped pprof or speedscope's JSON.
 * Only pprof holds more than one metric.
 */
FW_API bool fw_profile_write(const fw_profile *profile, const fw_options *options,
                             fw_output_format format, fw_write_fn *write, void *closure,
                             fw_error **error);

/* ---- Pictures ---- */

/*
 * A finished layout, ready for any backend. It keeps a reference to its profile, for the viewer in
 * SVG and HTML: the profile may be freed at once, but must not be added to while the scene lives.
 */
typedef struct fw_scene fw_scene;

FW_API fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options,
                              fw_error **error);
FW_API void fw_scene_free(fw_scene *scene);

/* The size in pixels, of 96 to the inch. */
FW_API double fw_scene_get_width(const fw_scene *scene);
FW_API double fw_scene_get_height(const fw_scene *scene);

/* One drawn frame. Boxes are numbered from 0 and belong to their scene. */
typedef struct fw_box fw_box;

/* The box at `index`, or NULL past the last. */
FW_API const fw_box *fw_scene_get_box(const fw_scene *scene, size_t index);
/* The frame's full name. */
FW_API const char *fw_box_get_name(const fw_box *box);
/* The weight that the box's width stands for, in the metric's base unit. */
FW_API double fw_box_get_value(const fw_box *box);
FW_API void fw_box_get_bounds(const fw_box *box, double *x, double *y, double *width,
                              double *height);

/* Write the scene as SVG, HTML, PNG or PDF. The same scene always gives the same bytes. */
FW_API bool fw_scene_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                           void *closure, fw_error **error);
/* A failure leaves an existing file as it was. */
FW_API bool fw_scene_write_file(const fw_scene *scene, fw_output_format format, const char *path,
                                fw_error **error);

/*
 * Draws the scene into the caller's cairo_t, from (0, 0) of its user space and one unit to the
 * pixel. The context's state is left as it was; a failure shows in cairo_status().
 */
struct _cairo;
FW_API void fw_scene_draw(const fw_scene *scene, struct _cairo *cr);

/* ---- Reports ---- */

/* Figures about a profile, ready to print. It needs neither its profile nor its options again. */
typedef struct fw_report fw_report;

typedef enum fw_report_type {
    FW_REPORT_TOP,     /* functions by cost */
    FW_REPORT_TREE,    /* the call tree or, with "calls", every call */
    FW_REPORT_SUMMARY, /* selected, idle and running; buckets; top leaves */
    FW_REPORT_INFO,    /* format, metrics, threads and kinds */
    FW_REPORT_DIFF,    /* of a diff: functions by change */
    FW_REPORT_CHECK,   /* a verdict on a diff, or on any profile's budgets */
} fw_report_type;

FW_API fw_report *fw_report_new(const fw_profile *profile, fw_report_type type,
                                const fw_options *options, fw_error **error);
/* False only for a check that found a regression or an exceeded budget. */
FW_API bool fw_report_has_passed(const fw_report *report);
/* Writes the report as text, JSON, CSV or Markdown; a check also as JUnit XML. */
FW_API bool fw_report_write(const fw_report *report, fw_output_format format, fw_write_fn *write,
                            void *closure, fw_error **error);
FW_API void fw_report_free(fw_report *report);

/* ---- Documents ---- */

/*
 * All there is to say of a profile: pictures, tables and a verdict, with each warning given once.
 * It keeps references to its profiles, as a scene does.
 */
typedef struct fw_document fw_document;

typedef enum fw_document_part {
    FW_DOCUMENT_WHOLE,   /* as PDF; or summed up as JSON, or in 60,000 bytes of Markdown */
    FW_DOCUMENT_GRAPH,   /* as a scene is written, but a PNG past its limits loses rows */
    FW_DOCUMENT_DIFF,    /* likewise. Only with a diff */
    FW_DOCUMENT_CHECK,   /* as a report is written. Only with a diff or budgets */
    FW_DOCUMENT_VERDICT, /* the check without its tables */
} fw_document_part;

/* `diff` compares `profile` with its baseline. If it is NULL, `profile` may be a diff itself. */
FW_API fw_document *fw_document_new(const fw_profile *profile, const fw_profile *diff,
                                    const fw_options *options, fw_error **error);
FW_API bool fw_document_has_part(const fw_document *document, fw_document_part part);
/* False only if it has a check, and that did not pass. */
FW_API bool fw_document_has_passed(const fw_document *document);
FW_API bool fw_document_write(const fw_document *document, fw_document_part part,
                              fw_output_format format, fw_write_fn *write, void *closure,
                              fw_error **error);
FW_API void fw_document_free(fw_document *document);

#ifdef __cplusplus
}
#endif

#endif
