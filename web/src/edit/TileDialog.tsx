// Defines a tile of the level's own, or changes one.
import { useSignal } from '@preact/signals';
import { Trash2 } from 'lucide-preact';
import { TileSwatch } from '../board/TileLook';
import { readLevels } from '../files/reading';
import { freeSymbol, withoutRow } from '../level/edits';
import {
  directionNames,
  directions,
  entriesOf,
  floor,
  ownType,
  rowOf,
  typesOf,
} from '../level/tiles';
import type { Level, Tile, TileRow } from '../level/types';
import { capitalised } from '../level/words';
import { attempt, tell, warn } from '../state/notices';
import { causeOf } from '../state/verdict';
import { commit, level } from '../state/work';
import { Button } from '../ui/Button';
import { OptionalNumber, Select, TextField, Toggle } from '../ui/fields';
import { Dialog } from '../ui/layout';
import { chooseOffer, tipOf } from './toolList';

const entries = [
  ['open', 'Open'],
  ['solid', 'Solid'],
  ['pit', 'A death'],
] as const;
const turns = [
  ['', 'Straight on'],
  ...directions.map((way) => [way, capitalised(directionNames[way])] as const),
  ['/', 'Aside, as /'],
  ['\\', 'Aside, as \\'],
] as const;
const blockWords = [
  ['', 'Like a piece'],
  ['solid', 'Kept out'],
  ['fill', 'Fill it'],
] as const;
const nameLabels = {
  key: 'Key: turns on',
  switch: 'Switch: flips',
  door: 'Door: needs',
  portal: 'Portal’s name',
};

const withOwn = (now: Level, symbol: Tile, row: TileRow): Level => ({
  ...now,
  tiles: { ...now.tiles, [symbol]: rowOf(row) },
});

/** The core judges the table, on a board that does not use it. */
async function define(symbol: Tile, row: TileRow, isNew: boolean) {
  if (isNew && typesOf(level.value).has(symbol))
    throw new Error(`${symbol} stands for another tile`);
  const next = withOwn(level.value, symbol, row);
  await readLevels(JSON.stringify({ grid: ['SG'], tiles: next.tiles })).catch((error: unknown) => {
    throw new Error(causeOf(error));
  });
  commit(next);
  chooseOffer({ name: `Tile ${symbol}`, group: 'Own' });
}

/** Says whether it could. */
function remove(symbol: Tile): boolean {
  const now = level.value;
  const [user] =
    Object.entries(now.tiles ?? {}).find(
      ([other, { after }]) => other !== symbol && after === symbol,
    ) ?? [];
  if (user) warn(`Tile ${user} becomes this one. Change that first.`);
  if (user) return false;
  commit({
    ...withoutRow(now, symbol),
    grid: now.grid.map((line) => line.replaceAll(symbol, floor)),
  });
  return true;
}

export function TileDialog({ symbol: given, onClose }: { symbol?: Tile; onClose: () => void }) {
  const symbol = useSignal(given ?? freeSymbol(level.value));
  const draft = useSignal<TileRow>(level.value.tiles?.[given ?? ''] ?? {});
  const row = draft.value;
  const set = (change: TileRow) => (draft.value = { ...draft.value, ...change });
  const types = typesOf(level.value);
  const submit = (event: Event) => {
    event.preventDefault();
    attempt('Cannot define the tile', define(symbol.value, draft.value, !given).then(onClose));
  };
  const removeIt = () => {
    if (!given || !remove(given)) return;
    onClose();
    tell(`Tile ${given} is gone, and its cells are floor. Undo brings it back.`);
  };
  return (
    <Dialog title={given ? `Tile ${given}` : 'New tile'} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <div class="row tile-preview">
          <TileSwatch
            level={withOwn(level.value, symbol.value, row)}
            type={ownType(symbol.value, rowOf(row))}
          />
          <p class="note">
            {tipOf(rowOf(row), (tile) => types.get(tile)?.phrase ?? tile) ||
              'It is like floor so far.'}
          </p>
        </div>
        {!given && (
          <TextField
            label="Its character in files"
            value={symbol.value}
            onChange={(text) => (symbol.value = text)}
          />
        )}
        <div class="pad">
          {directions.map((way) => (
            <Select
              label={`Heading ${directionNames[way]}`}
              options={entries}
              value={entriesOf(row)[way]}
              onChange={(entry) => set({ enter: { ...entriesOf(draft.value), [way]: entry } })}
            />
          ))}
        </div>
        <div class="pair">
          <Select<string>
            label="Sends a piece"
            options={turns}
            value={row.turn ?? ''}
            onChange={(turn) => set({ turn })}
          />
          <Select<string>
            label="Once left, becomes"
            options={[
              ['', 'Nothing else'],
              ...[...types.values()].map(
                ({ symbol, name }) => [symbol, capitalised(name.replace('_', ' '))] as const,
              ),
            ]}
            value={row.after ?? ''}
            onChange={(after) => set({ after })}
          />
          {(['key', 'switch', 'door', 'portal'] as const).map((key) => (
            <TextField
              label={nameLabels[key]}
              placeholder={key === 'door' ? 'red, or !red' : 'such as red'}
              value={row[key] ?? ''}
              onChange={(name) => set({ [key]: name })}
            />
          ))}
          <Select<string>
            label="Blocks"
            options={blockWords}
            value={row.blocks ?? ''}
            onChange={(blocks) => set({ blocks })}
          />
          <OptionalNumber
            label="Cost, under Walk"
            blank="1"
            min={0.001}
            step="any"
            value={row.cost}
            onChange={(cost) => set({ cost })}
          />
        </div>
        <div class="pair">
          <Toggle label="Stops a slide" value={row.stop} onChange={(stop) => set({ stop })} />
          <Toggle label="Holds a gem" value={row.gem} onChange={(gem) => set({ gem })} />
          <Button look="primary">Save the tile</Button>
          {given && (
            <Button icon={Trash2} onClick={removeIt}>
              Delete the tile
            </Button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
