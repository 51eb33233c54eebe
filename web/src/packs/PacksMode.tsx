import { ArrowUpNarrowWide, FolderPlus, Play, RotateCcw, Sparkles, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { enter, playPack } from '../files/opening';
import { generate, kind } from '../generate/state';
import { counted, titleOf } from '../level/words';
import { attempt } from '../state/notices';
import * as kept from '../state/packs';
import type { Pack } from '../state/packs';
import { savedById } from '../state/shelf';
import { openId } from '../state/work';
import { Button } from '../ui/Button';
import { Select, TextField } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { Callout } from '../ui/status';
import { Curve } from './Curve';
import { useMeasures, type Measures } from './measures';
import { PackLevels } from './PackLevels';

interface Props {
  pack: Pack;
  measures: (Measures | undefined)[];
}

function Status({ pack, measures }: Partial<Props>) {
  if (!pack || !measures?.length) {
    return (
      <Callout tone="plain" title={pack ? 'This pack is empty' : 'No pack yet'}>
        A pack is levels in order. Add yours, keep generated ones, or drop a file here.
      </Callout>
    );
  }
  if (measures.includes(undefined)) return <Callout tone="busy" title="Solving the levels…" />;
  const count = counted(measures.length, 'level');
  const faulty = measures.flatMap((each, index) => (each?.status === 'solved' ? [] : [index + 1]));
  if (faulty.length > 0) {
    return (
      <Callout tone="limit" title={count}>
        No route is known for number {faulty.slice(0, 12).join(', ')}
        {faulty.length > 12 && ' and more'}.
      </Callout>
    );
  }
  const won = kept.levelsOf(pack).filter(({ level }) => kept.hasWon(pack, level)).length;
  return (
    <Callout tone="good" title={count}>
      Each can be won. {won > 0 && `You have won ${won}.`}
    </Callout>
  );
}

function AddLevel({ pack }: { pack: Pack }) {
  const [wanted, setWanted] = useState('');
  const open = savedById.value.get(openId.value ?? '');
  const offered = [...new Set([open, ...kept.looseLevels.value])].filter(
    (saved) => saved && !pack.levels.includes(saved.id),
  );
  const chosen = offered.find((saved) => saved?.id === wanted) ?? offered[0];
  const add = () => chosen && kept.addSaved(pack, chosen);
  return (
    <div class="row to-end campaign">
      <Select
        label="One of your levels"
        options={offered.flatMap((saved) =>
          saved ? [[saved.id, titleOf(saved.level)] as const] : [],
        )}
        value={chosen?.id ?? ''}
        onChange={setWanted}
      />
      <Button
        disabled={!chosen}
        onClick={() => attempt('Cannot add it', Promise.resolve().then(add))}
      >
        Add it
      </Button>
    </div>
  );
}

function PackSection({ pack, measures }: Props) {
  const levels = kept.levelsOf(pack);
  const remove = () => {
    const question = `Delete “${kept.nameOf(pack)}” and its ${counted(levels.length, 'level')} for good?`;
    if (levels.length === 0 || confirm(question)) kept.deletePack(pack);
  };
  const sort = () => {
    const rank = (index: number, key: 'difficulty' | 'par') => measures[index]?.[key] ?? 1e9;
    const order = [...levels.keys()].sort(
      (a, b) => rank(a, 'difficulty') - rank(b, 'difficulty') || rank(a, 'par') - rank(b, 'par'),
    );
    if (!confirm('Put the levels in order of difficulty? Their present order is not kept.')) return;
    kept.changePack(pack, () => ({ levels: order.flatMap((index) => levels[index]?.id ?? []) }));
  };
  return (
    <Section title="This pack">
      <Button
        look="primary"
        icon={Play}
        disabled={levels.length === 0}
        onClick={() => playPack(pack)}
      >
        Play the pack
      </Button>
      <TextField
        label="Pack name"
        value={pack.name}
        onChange={(name) => kept.changePack(pack, () => ({ name }))}
      />
      <AddLevel pack={pack} />
      <div class="pair">
        <Button
          icon={ArrowUpNarrowWide}
          disabled={levels.length < 2 || measures.includes(undefined)}
          onClick={sort}
        >
          Easiest first
        </Button>
        <Button
          icon={RotateCcw}
          disabled={pack.won.length === 0}
          onClick={() =>
            confirm('Forget which levels you have won?') &&
            kept.changePack(pack, () => ({ won: [] }))
          }
        >
          Forget my wins
        </Button>
        <Button icon={Trash2} onClick={remove}>
          Delete the pack
        </Button>
      </div>
    </Section>
  );
}

function makeWorld() {
  kind.value = 'world';
  generate();
  enter('generate');
}

export function PacksMode() {
  const pack = kept.chosenPack.value;
  const measures = useMeasures(pack ? kept.levelsOf(pack).map(({ level }) => level) : []);
  const stage = pack && measures.length > 0 && (
    <>
      <Curve measures={measures} />
      <PackLevels pack={pack} measures={measures} />
    </>
  );
  return (
    <Workspace stage={stage} status={<Status pack={pack} measures={measures} />}>
      <Section title="Your packs">
        <div class="row to-end campaign">
          <Select
            label="Pack"
            options={kept.packs.value.map((each) => [each.id, kept.nameOf(each)] as const)}
            value={pack?.id ?? ''}
            onChange={(id) => (kept.chosenPackId.value = id)}
          />
          <Button icon={FolderPlus} onClick={kept.startPack}>
            New pack
          </Button>
        </div>
        <Button icon={Sparkles} onClick={makeWorld}>
          Generate a world
        </Button>
      </Section>
      {pack && <PackSection key={pack.id} pack={pack} measures={measures} />}
    </Workspace>
  );
}
