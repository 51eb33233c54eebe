import { options, render } from 'preact';
import { ask } from './core/client';
import { readExamples } from './files/examples';
import { builtInTypes } from './level/tiles';
import { App } from './shell/App';
import { followAddress, listen } from './shell/listeners';
import { attempt } from './state/notices';
import { theme } from './state/preferences';
import { drawWithVerdict } from './state/verdict';
import { open, restore } from './state/work';
import './styles/index.css';

async function start() {
  builtInTypes.value = (await ask('tiles', {})).tiles;
  if (!restore()) {
    const [first] = await readExamples(1);
    if (first) open(first.level, { disposable: true });
  }
  followAddress();
}

options.debounceRendering = drawWithVerdict;
theme.subscribe((name) => (document.documentElement.dataset.theme = name));
attempt('The solver did not start. It needs a browser with WebAssembly SIMD', start());
listen();
render(<App />, document.getElementById('app') ?? document.body);
