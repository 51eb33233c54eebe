import { useEffect, useState } from 'preact/hooks';
import { attempt } from '../state/notices';

/** The answer to a short call, asked again when `inputs` change. Until then it is the last one. */
export function useAnswer<Value>(call: () => Promise<Value>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<Value>();
  useEffect(() => {
    let isLatest = true;
    const take = (value: Value) => isLatest && setAnswer(value);
    attempt('The solver failed', call().then(take));
    return () => (isLatest = false);
  }, inputs);
  return answer;
}
