// The page's way to the core. A static host gives no shared memory, so the only way to stop a call
// is to end its worker. Short calls therefore share one worker that never ends, and each long one
// gets its own, started from the module that is already compiled.
import { compile, wasmUrl } from './compile';
import {
  isFault,
  type Answer,
  type CallName,
  type Extras,
  type Fault,
  type Request,
} from './protocol';
import { withoutFlags } from './wording';
import type { FromWorker, ToWorker } from './worker';

export class CoreError extends Error {
  constructor(readonly fault: Fault) {
    const { file, line, column } = fault;
    const message = withoutFlags(fault.message);
    const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean);
    super(place.length > 0 ? `${place.join(', ')}: ${message}` : message);
  }
}

const compiled = compile(wasmUrl());

interface Waiter extends Extras {
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

class Lane {
  private readonly worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  private readonly waiters: Waiter[] = [];
  private ended?: { why: unknown };

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ('news' in data) this.waiters[0]?.onNews?.(data.news);
      else if (isFault(data.reply)) this.waiters.shift()?.reject(new CoreError(data.reply));
      else this.waiters.shift()?.resolve(data.reply);
    };
    this.worker.onerror = () => this.end(new Error('the solver did not load; reload the page'));
  }

  async call<Name extends CallName>(name: Name, request: Request<Name>, extras: Extras = {}) {
    const message: ToWorker = { module: await compiled, name, request, bytes: extras.bytes };
    if (this.ended) throw this.ended.why;
    const answer = new Promise((resolve, reject) => {
      this.waiters.push({ ...extras, resolve, reject });
      this.worker.postMessage(message);
    });
    return answer as Promise<Answer<Name>>;
  }

  end(why?: unknown) {
    this.ended = { why };
    this.worker.terminate();
    for (const waiter of this.waiters.splice(0)) waiter.reject(why);
  }
}

const shared = new Lane();

/** For calls that take milliseconds. The answers come in order. */
export const ask = shared.call.bind(shared);

export interface SearchOptions extends Extras {
  signal?: AbortSignal;
}

/** For calls that may take long. Its memory is given back when it ends. */
export async function search<Name extends CallName>(
  name: Name,
  request: Request<Name>,
  { signal, ...extras }: SearchOptions = {},
): Promise<Answer<Name>> {
  signal?.throwIfAborted();
  const lane = new Lane();
  signal?.addEventListener('abort', () => lane.end(signal.reason));
  try {
    return await lane.call(name, request, extras);
  } finally {
    lane.end();
  }
}

/** The seconds for which a search may hold up the shared worker. */
export const glance = 0.02;

/** Most levels take less time than a worker does to start, so this tries a glance first. */
export async function glanceOrSearch<Name extends 'solve' | 'table'>(
  name: Name,
  request: Request<Name>,
  options?: SearchOptions,
): Promise<Answer<Name>> {
  const answer = await ask(name, { ...request, time_limit: glance });
  return answer.status === 'limit' ? search(name, request, options) : answer;
}

export const solve = (asked: Omit<Request<'solve'>, 'editor'>, options: SearchOptions) =>
  glanceOrSearch('solve', { ...asked, editor: true }, options);
