/*
 * Takes private parts out of a name, a path or a sentence. Both functions edit `text` in place,
 * which can only get shorter.
 */
#pragma once

/*
 * Removes each URL's user, password, query and fragment, and keeps a position that follows it:
 * "f (https://bob:pw@x.org/a.js?key=1:12:5)" becomes "f (https://x.org/a.js:12:5)".
 */
void fw_redact_urls(char *text);

/* Writes each home folder, of any user on Linux, macOS or Windows, as "~". */
void fw_redact_homes(char *text);
