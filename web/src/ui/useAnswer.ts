import { useEffect, useState } from 'preact/hooks';
import { attempt } from '../state/notices';

/** The answer to a short call, asked again when `inputs` change. Until then it is the last one. */
export function useAnswer<Value>(call: () => Promise<Value>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<Value>();
  useEffect(() => attempt('The solver failed', call().then(setAnswer)), inputs);
  return answer;
}
