/* The C interface: a call's name and a JSON object go in, and one JSON object comes out.
 * web/src/core/protocol.ts gives the keys of each call. Any number of threads may call at once. */
#pragma once

#include <stddef.h> /* NOLINT(modernize-deprecated-headers) */

#ifdef __cplusplus
extern "C" {
#endif

/* `request` holds `level`, as an object or as a level's text, and the options. A call that is named
 * for a command returns the line that the command prints with --json. Bad input, an unknown option
 * included, gives the status "error". It returns NULL only if there is no memory for the answer. */
char* carom_call(const char* name, const char* request);

/* The same, with the `size` bytes of a file or a picture for a call that reads one.
 * Unless it is NULL, `listen` is called on this thread with `context` and a JSON object of news:
 * `progress` about 20 times a second, a reader's `note`, or a level that was `made`. If it returns
 * nonzero, the work ends soon with the status "limit". */
char* carom_call_with(const char* name, const char* request, const void* bytes, size_t size,
                      int (*listen)(const char* news, void* context), void* context);

/* Releases an answer. */
void carom_free(char* answer);

#ifdef __cplusplus
}
#endif
