import { signal } from '@preact/signals';

export interface Notice {
  text: string;
  tone: 'good' | 'plain' | 'limit' | 'bad';
}

export const notice = signal<Notice>();

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** News fades by itself. */
export function tell(text: string, tone: Notice['tone'] = 'good') {
  const news = (notice.value = { text, tone });
  setTimeout(() => {
    if (notice.peek() === news) notice.value = undefined;
  }, 6000);
}

/** An error stays until it is dismissed, or the user does something else. */
export function warn(text: string) {
  notice.value = { text, tone: 'bad' };
}

/** Lets work run on, and shows its error, if any, after `lead`. The result never rejects. */
export function attempt(lead: string, work: Promise<unknown>): PromiseLike<unknown> {
  return work.catch((error: unknown) => warn(`${lead}: ${messageOf(error)}`));
}
