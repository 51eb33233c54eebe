import { signal } from '@preact/signals';
import type { SearchOptions } from '../core/client';
import type { Progress } from '../core/protocol';
import { causeOf } from './verdict';

export interface JobState<Value> {
  running?: boolean;
  progress?: Progress;
  value?: Value;
  error?: string;
}

/** Long work of which only the latest run counts. */
export class Job<Value> {
  readonly state = signal<JobState<Value>>({});
  private controller?: AbortController;

  /** Stops the run before it. Gives the value, unless this run fails or is stopped in its turn. */
  async run(work: (options: SearchOptions) => Promise<Value>): Promise<Value | undefined> {
    this.stop();
    const { signal } = (this.controller = new AbortController());
    const publish = (state: JobState<Value>) => {
      if (!signal.aborted) this.state.value = state;
    };
    publish({ running: true });
    try {
      const value = await work({
        signal,
        onNews: (news) => {
          if ('progress' in news) publish({ running: true, progress: news.progress });
        },
      });
      publish({ value });
      return signal.aborted ? undefined : value;
    } catch (error) {
      publish({ error: causeOf(error) });
      return undefined;
    }
  }

  readonly stop = () => {
    this.controller?.abort();
    this.state.value = {};
  };
}
