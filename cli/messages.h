/* All that the command says on standard error. */
#pragma once

#include <flamewright.h>
#include <glib.h>

typedef enum exit_status {
    EXIT_DONE,
    EXIT_FAILED, /* input or output */
    EXIT_USAGE,
    EXIT_REGRESSED,    /* a check did not pass */
    EXIT_INCONCLUSIVE, /* main() makes it EXIT_DONE, but for --fail-inconclusive */
} exit_status;

/* Prints an error, with any control characters spelled out, and returns `status`. */
G_GNUC_PRINTF(2, 3) exit_status complain(exit_status status, const char *format, ...);

/* Until this is called with NULL, a failure of input is a warning that ends in `consequence`. */
void messages_excuse(const char *consequence);

exit_status status_of(const fw_error *error);
exit_status status_of_verdict(fw_verdict verdict);

/* Prints and frees the library's error, and returns its status. */
exit_status complain_of(fw_error *error);

/* Prints something worth knowing, unless messages are silenced. */
G_GNUC_PRINTF(1, 2) void remark(const char *format, ...);

/* Has the library's warnings, and its progress through a long read, shown as they come. */
void messages_attach(fw_options *options, bool quiet);

/* Has the command end with a message and EXIT_FAILED, where GLib would abort for lack of memory. */
void messages_catch_lack_of_memory(void);

/* Takes the progress line off the terminal. */
void messages_clear_progress(void);

/* Until this is called with NULL, what the library says is put after `path`. */
void messages_name_input(const char *path);

/* What another thread has to say, kept for when the main thread comes to its file. */
typedef struct held_messages held_messages;

held_messages *messages_new_held(void);
void messages_free_held(held_messages *held);
/* From now on, what this thread says goes there. */
void messages_hold(held_messages *held);
void messages_say_held(const held_messages *held);
/* Cancels the read on the thread that holds these. */
void messages_cancel_held(held_messages *held);
