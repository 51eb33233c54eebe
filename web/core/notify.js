// An Emscripten library: the one function that the core calls in JavaScript.
addToLibrary({
  carom_notify__deps: ['$UTF8ToString'],
  carom_notify: (json) => Module['onNews'](UTF8ToString(json)),
});
