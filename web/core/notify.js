// An Emscripten library: the one function that the core calls in JavaScript. A listener stops
// the call by returning true.
addToLibrary({
  carom_notify__deps: ['$UTF8ToString'],
  carom_notify: (json) => Module['onNews'](UTF8ToString(json)) === true,
});
