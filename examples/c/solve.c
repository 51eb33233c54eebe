/* Solves a level of each kind, then plays one by its hints.
 *
 *   cc solve.c $(pkg-config --cflags --libs carom) -o solve && ./solve
 */
#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ICE "\"level\": {\"grid\": [\"S..#\", \"..G.\", \"#.#.\"]}"
#define MAZE "\"level\": {\"rules\": \"dig\", \"grid\": [\"S##\", \"##.\", \".#G\"]}"

/* Copies one plain value of a call's answer. A game would use its JSON library. */
static void ask(const char* call, const char* request, const char* key, char value[64]) {
  char* answer = carom_call(call, request);
  const char* found = answer ? strstr(answer, key) : NULL;
  if (!found) {
    fprintf(stderr, "%s\n", answer ? answer : "out of memory");
    exit(1);
  }
  found += strlen(key);
  found += strspn(found, ":\"");
  snprintf(value, 64, "%.*s", (int)strcspn(found, "\",}"), found);
  carom_free(answer);
}

int main(void) {
  char value[64];
  ask("solve", "{" ICE "}", "\"route\"", value);
  printf("fewest moves: %s\n", value);
  ask("solve", "{" MAZE "}", "\"breaks\"", value);
  printf("fewest walls: %s\n", value);

  /* A game in progress is its level and the moves played so far. */
  char played[64] = "", move[64], request[256];
  do {
    snprintf(request, sizeof request, "{" ICE ", \"played\": \"%s\"}", played);
    ask("hint", request, "\"move\"", move);
    snprintf(request, sizeof request, "{" ICE ", \"played\": \"%s\", \"move\": \"%s\"}", played,
             move);
    ask("game", request, "\"played\"", played);
    ask("game", request, "\"status\"", value);
    printf("%s: %s\n", move, value);
  } while (strcmp(value, "won") != 0);
  return 0;
}
