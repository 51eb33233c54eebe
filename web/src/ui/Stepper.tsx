import { useSignal, type Signal } from '@preact/signals';
import { ChevronLeft, ChevronRight, Pause, Play, SkipBack } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import type { Step } from '../core/protocol';
import { describeMove } from '../level/steps';
import type { Level } from '../level/types';
import { IconButton } from './Button';
import { MoveList } from './MoveList';

/** A long route plays faster, down to a step a frame. */
const millisecondsPerStep = (steps: number) => Math.max(Math.min(650, 16000 / steps), 16);

interface Props {
  level: Level;
  steps: Step[];
  /** How many of them are played on the board. */
  shown: Signal<number>;
}

/** Walks back and forth along a route. */
export function Stepper({ level, steps, shown }: Props) {
  const wantsToRun = useSignal(false);
  const atEnd = shown.value >= steps.length;
  const running = wantsToRun.value && !atEnd;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => shown.value++, millisecondsPerStep(steps.length));
    return () => {
      clearInterval(timer);
      wantsToRun.value = false;
    };
  }, [running]);

  const goTo = (step: number) => {
    wantsToRun.value = false;
    shown.value = Math.min(Math.max(step, 0), steps.length);
  };
  const toggle = () => {
    if (atEnd) shown.value = 0;
    wantsToRun.value = !running;
  };
  const last = steps[shown.value - 1];
  return (
    <>
      <div class="row stepper">
        <IconButton icon={SkipBack} label="First position" onClick={() => goTo(0)} />
        <IconButton
          icon={ChevronLeft}
          label="Previous move"
          onClick={() => goTo(shown.value - 1)}
        />
        <IconButton
          icon={running ? Pause : Play}
          label={running ? 'Pause' : 'Run through the moves'}
          onClick={toggle}
        />
        <IconButton icon={ChevronRight} label="Next move" onClick={() => goTo(shown.value + 1)} />
        <span class="note" aria-live={running ? 'off' : 'polite'}>
          Move {shown.value} of {steps.length}
          {last && <span class="unseen">: {describeMove(level, last)}</span>}
        </span>
      </div>
      <div class="two-lines" role="group" aria-label="Moves so far known" tabIndex={0}>
        <MoveList label="Solution" level={level} moves={steps} played={shown.value} />
      </div>
    </>
  );
}
