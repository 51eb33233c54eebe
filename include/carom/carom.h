/* The C interface: a call's name and a JSON object go in, and one JSON object comes out, all in
 * UTF-8. docs/c.md gives the keys of each call. The library keeps no state between calls, so any
 * number of threads may call at once. No exception leaves it. */
#pragma once

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

/* `request` holds `level`, as an object or as a level's text, and the options. A call that is named
 * for a command returns the line that the command prints with --json. Bad input, such as NULL or an
 * unknown option, gives the status "error". It returns NULL only if there is no memory for the
 * answer. */
char* carom_call(const char* name, const char* request);

/* The same, with the `size` bytes of a file or a picture for a call that reads one.
 * Unless it is NULL, `listen` is called on this thread with `context` and a JSON object of news:
 * `progress` about 20 times a second, a reader's `note`, or a level that was `made`. If it returns
 * nonzero, a search ends soon with the status "limit". So another thread cancels a call by setting
 * a flag that `listen` returns. */
char* carom_call_with(const char* name, const char* request, const void* bytes, size_t size,
                      int (*listen)(const char* news, void* context), void* context);

/* Releases an answer. NULL is allowed. */
void carom_free(char* answer);

#ifdef __cplusplus
}
#endif
