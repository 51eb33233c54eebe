import { Shuffle, Sparkles, Square } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { openLevel } from '../files/opening';
import { counted, sentence } from '../level/words';
import { Curve } from '../packs/Curve';
import { useMeasures } from '../packs/measures';
import { Button } from '../ui/Button';
import { Toggle } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { LevelCard } from '../ui/LevelCard';
import { Callout } from '../ui/status';
import { KeepControls } from './KeepControls';
import { amend, gallery, generate, generateJob, ticked, wish } from './state';
import { WishSections } from './WishSections';

/** Each level that is still to come has its place, so that nothing moves as they arrive. */
function Gallery() {
  const { made, wanted, world, nearest } = gallery.value;
  const shown = nearest ? [...made, nearest] : made;
  const measures = useMeasures(shown.map(({ level }) => level));
  const tick = (index: number, on: boolean) =>
    (ticked.value = [...ticked.value.filter((other) => other !== index), ...(on ? [index] : [])]);
  return (
    <>
      {world && (
        <Curve measures={Array.from({ length: wanted }, (_, at) => made[at] && measures[at])} />
      )}
      <ul class="gallery large" aria-label="Generated levels">
        {shown.map(({ level, moves }, index) => (
          <li>
            <LevelCard
              level={level}
              title={`${index < made.length ? 'Par' : 'Nearest found: par'} ${moves}`}
              note={`Difficulty ${measures[index]?.difficulty?.toFixed(1) ?? (measures[index] ? 'not known' : '…')}`}
              onPick={() => openLevel(level)}
            />
            {index < made.length && (
              <Toggle
                label={`Pick ${index + 1}`}
                value={ticked.value.includes(index)}
                onChange={(on) => tick(index, on)}
              />
            )}
          </li>
        ))}
        {Array.from({ length: Math.max(wanted - shown.length, 0) }, () => (
          <li class="card vacant" aria-hidden="true">
            <div class="thumbnail" />
            <strong>&nbsp;</strong>
            <span class="note">&nbsp;</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Status() {
  const { made, wanted, status, reason = '' } = gallery.value;
  const count = counted(made.length, 'level');
  if (generateJob.state.value.running || status === 'none') {
    return <Callout tone="busy" title="Generating…" />;
  }
  switch (status) {
    case 'error':
      return (
        <Callout tone="bad" title="Cannot generate">
          {sentence(reason)}
        </Callout>
      );
    case 'stopped':
      return (
        <Callout tone="limit" title="Stopped">
          {made.length > 0
            ? `It had made ${made.length} of ${wanted}.`
            : 'It had made no level yet.'}
        </Callout>
      );
    case 'limit':
      return (
        <Callout tone="limit" title={made.length > 0 ? `Made only ${count}` : 'Made no level'}>
          {sentence(reason)} Ask for less, or for a larger board.
        </Callout>
      );
    case 'solved':
      return (
        <Callout tone="good" title={`Made ${count}`}>
          The solver has checked each. Open one, or keep them in a pack.{' '}
          {reason && sentence(reason)}
        </Callout>
      );
  }
}

/** On a phone the gallery is above the form. */
function start() {
  generate();
  scrollTo(0, 0);
}

function Controls() {
  const more = () => {
    amend({ seed: wish.value.seed + 1 });
    start();
  };
  return (
    <div class="pair submit-bar">
      <Button look="primary" icon={Sparkles}>
        Generate
      </Button>
      {generateJob.state.value.running ? (
        <Button icon={Square} onClick={generateJob.stop}>
          Stop
        </Button>
      ) : (
        <Button icon={Shuffle} onClick={more}>
          Next seed
        </Button>
      )}
    </div>
  );
}

export function GenerateMode() {
  useEffect(() => {
    if (gallery.value.status === 'none') generate();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    start();
  };
  return (
    <Workspace stage={<Gallery />} status={<Status />}>
      <form onSubmit={submit} noValidate>
        <Controls />
        <Section title="Keep them">
          <KeepControls />
        </Section>
        <WishSections />
      </form>
    </Workspace>
  );
}
