// The module's methods, as calls of the C interface.
import type { Core } from '../core/instance';
import type { Fault } from '../core/protocol';
import type * as Types from './carom';

type News = { progress: Types.Progress } | { made: Types.Made } | { note: string };
type Listeners = Pick<Types.MakeOptions, 'progress' | 'made'>;
type Reply = { name?: string } & (Fault | { status?: Types.Status });
type AnyCall = (name: string, request: object, extras: { onNews(news: News): boolean }) => Reply;

const words = (text: string) => text.split(' ');
const readKeys = words(
  'legend layers from to rules arrive edge minimize max_moves max_breaks must_turn win push diagonal',
);
const searchKeys = [...readKeys, ...words('time_limit memory_limit progress')];
const optionKeys = {
  solve: [...words('played hint straight count_only'), ...searchKeys],
  generate: [
    ...words(
      'rows cols room count seed pieces settings moves difficulty no_traps no_deaths unique',
    ),
    ...words('longest rounds mechanics symmetry walls decoys exclude record made'),
    ...searchKeys,
  ],
};

/** Programs may rely on these two calls to pass over an unknown option. */
function known(name: keyof typeof optionKeys, options: object): object {
  const keys = optionKeys[name];
  const entries = Object.entries(options).filter(([key]) => {
    if (keys.includes(key)) return true;
    console.warn(
      `carom: ${name} has no option '${key}', and ignores it. Its options are ${keys.join(', ')}.`,
    );
    return false;
  });
  return Object.fromEntries(entries);
}

/** As text, an error in it has a line and a column. */
const textOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

/** The command leaves these out where no wall can break. */
const withBreaks = <Line extends Types.Count>(line: Line): Line =>
  'route' in line ? { breaks: 0, broken: [], ...line } : line;

export function callsOn(core: Core, CaromError: typeof Types.CaromError): Types.Carom {
  // A listener may make calls of its own, so the innermost is last.
  const running: ((news: News) => boolean)[] = [];
  const extras = { onNews: (news: News) => running.at(-1)?.(news) ?? false };

  // The C interface has no types, so each method names the one that it answers with.
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  function call<Answer>(name: string, options: object, isQuiet = false): Answer {
    const { progress, made, ...request } = options as Listeners;
    const thrown: unknown[] = [];
    running.push((news) => {
      if (thrown.length > 0) return true;
      try {
        if ('progress' in news) return progress?.(news.progress) === true;
        if ('made' in news) return made?.(news.made) === true;
        if (!isQuiet) console.warn(`carom: ${news.note}`);
        return false;
      } catch (error) {
        // It must not unwind through WebAssembly, which would leave its memory in use.
        thrown.push(error);
        return true;
      }
    });
    let reply: Reply;
    try {
      reply = (core as unknown as AnyCall)(name, request, extras);
    } finally {
      running.pop();
    }
    if (thrown.length > 0) throw thrown[0];
    if (reply.status === 'error') throw new CaromError(reply.message, reply.line, reply.column);
    if (name !== 'analyze') delete reply.name;
    return reply as Answer;
  }

  const on = (level: Types.Source, options?: object) => ({ ...options, level: textOf(level) });

  function game(level: Types.Source, options?: object): Types.Game {
    const start = on(level, options);
    let state = call<Types.GameState>('game', start);
    // The reader's notes have been shown once.
    const now = (more?: object) => ({ ...start, played: state.played, ...more });
    return {
      get state() {
        return state;
      },
      move: (move) => (state = call<Types.MoveResult>('game', now({ move }), true)),
      undo: (undo = 1) => (state = call('game', now({ undo }), true)),
      hint: (limits) => call('hint', now(limits), true),
    };
  }

  type Levels = { levels: Types.Level[] };
  type Text = { text: string };
  return {
    solve: (level: Types.Source, options = {}) =>
      withBreaks(call<Types.Result>('solve', on(level, known('solve', options)))),
    solveAll: (level, options) => withBreaks(call('solve', on(level, { ...options, all: true }))),
    solveQueries: (map, pairs, options) =>
      call('solve_queries', {
        ...on(map, options),
        starts: pairs.map(([from]) => from),
        goals: pairs.map(([, to]) => to),
      }),
    replay: (level, route, options) => call('replay', on(level, { ...options, route })),
    game,
    analyze: (level, options) => call('analyze', on(level, options)),
    analyzePack: (levels, options) =>
      call<{ levels: Types.Analysis[] }>('analyze_pack', { ...options, levels }).levels,
    table: (level, options) => call('table', on(level, options)),
    repair: (level, options) => call('repair', on(level, options)),
    connect: (map, options) => call('connect', on(map, options)),
    generate: (options) => call('generate', known('generate', options)),
    campaign: (campaign, options) => call('campaign', { ...options, campaign: textOf(campaign) }),
    read: (pack, options) => call<Levels>('convert', on(pack, options)).levels,
    convert(pack, format, options) {
      const levels = Array.isArray(pack) ? pack.map(textOf).join('\n') : pack;
      return call<Text>('convert', on(levels, { ...options, format })).text;
    },
    render: (level, options) => call<Text>('render', on(level, options)).text,
    deal: (options = {}) => call<Levels>('deal', options).levels,
    judge: (problem, input, limits) => call('judge', { ...limits, problem, input }),
  };
}
