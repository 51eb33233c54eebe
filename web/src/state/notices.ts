import { signal } from '@preact/signals';

export interface Notice {
  text: string;
  isError: boolean;
}

export const notice = signal<Notice>();

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** News fades by itself. */
export function tell(text: string) {
  const news = (notice.value = { text, isError: false });
  setTimeout(() => {
    if (notice.peek() === news) notice.value = undefined;
  }, 6000);
}

/** An error stays until it is dismissed or other work takes its place. */
export function warn(text: string) {
  notice.value = { text, isError: true };
}

/** Lets work run on, and shows its error, if any, after `lead`. */
export function attempt(lead: string, work: Promise<unknown>) {
  work.catch((error: unknown) => warn(`${lead}: ${messageOf(error)}`));
}
