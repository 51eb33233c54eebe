import { remembered } from './storage';

const oneOf = (values: readonly unknown[]) => (value: unknown) => values.includes(value);
const isPositive = (value: unknown) => typeof value === 'number' && value > 0;

export const modes = ['edit', 'repair', 'generate', 'packs', 'play', 'robots'] as const;
export type Mode = (typeof modes)[number];

export const mode = remembered<Mode>('mode', 'both', 'edit', oneOf(modes));
export const theme = remembered('theme', 'browser', 'system', oneOf(['system', 'light', 'dark']));
export const timeLimit = remembered('time_limit', 'browser', 20, isPositive);
export const memoryLimit = remembered('memory_limit', 'browser', 512, isPositive);

export const limits = () => ({ time_limit: timeLimit.value, memory_limit: memoryLimit.value });
