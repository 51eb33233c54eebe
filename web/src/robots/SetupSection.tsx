import { Dices, Pencil } from 'lucide-preact';
import { useId } from 'preact/hooks';
import type { Table } from '../core/protocol';
import { openLevel } from '../files/opening';
import { sameCell, standsAt } from '../level/level';
import type { Cell } from '../level/types';
import { capitalised, cellName } from '../level/words';
import { attempt } from '../state/notices';
import { Button } from '../ui/Button';
import { Select, Toggle, useText } from '../ui/fields';
import { Section } from '../ui/layout';
import {
  aimAt,
  deal,
  mustTurn,
  openGameId,
  placesOf,
  rearrange,
  setMustTurn,
  standing,
  tableLevel,
} from './state';
import { targetName } from './Targets';
import { TilePicker } from './TilePicker';

const usualRobots = 4;

function GameId({ gameId = '' }: { gameId?: string }) {
  const id = useId();
  const input = useText(gameId);
  const submit = (event: Event) => {
    event.preventDefault();
    attempt('Cannot load the game', openGameId(input.current?.value ?? ''));
  };
  return (
    <form class="row to-end" onSubmit={submit}>
      <div class="field grow">
        <label for={id}>Game ID</label>
        <input
          id={id}
          ref={input}
          class="code"
          placeholder="0765+42+2E21BD0F+93"
          spellcheck={false}
          autocomplete="off"
          required
        />
      </div>
      <Button>Load</Button>
    </form>
  );
}

function TargetSelect({ table: { targets, setup } }: { table: Table }) {
  const choose = (index: string) => {
    const target = targets[Number(index)];
    return target && aimAt(target);
  };
  const options = targets
    .map(
      (target, index) =>
        [String(index), `${capitalised(targetName(target))} ${cellName(target.at)}`] as const,
    )
    .sort((a, b) => a[1].localeCompare(b[1]));
  const label =
    setup.goal.piece === 'any' ? 'Target for any robot' : `Target for ${setup.goal.piece}`;
  return (
    <Select
      label={label}
      options={options}
      value={String(targets.findIndex(standsAt(setup.goal.at)))}
      onChange={choose}
    />
  );
}

/** The silver robot starts on a free cell of the top row. */
function setSilver(isPlaying: boolean) {
  const usual = placesOf(standing.value).slice(0, usualRobots);
  const row = Array.from({ length: usualRobots + 1 }, (_, col): Cell => [0, col]);
  const free = row.filter((cell) => !usual.some((robot) => sameCell(robot, cell)));
  return rearrange({ robots: [...usual, ...free].slice(0, usualRobots + Number(isPlaying)) });
}

export function SetupSection({ table }: { table: Table }) {
  const { setup } = table;
  const hasSilver = setup.robots.length > usualRobots;
  const dealAgain = () =>
    attempt(
      'Cannot deal',
      deal({ robots: usualRobots + Number(hasSilver), deflectors: setup.deflectors }),
    );
  return (
    <Section title="Table">
      <div class="pair">
        <Button icon={Dices} onClick={dealAgain}>
          Deal a new board
        </Button>
        <Button
          icon={Pencil}
          onClick={() =>
            tableLevel.value && openLevel(tableLevel.value, 'edit', { disposable: true })
          }
        >
          Edit as a level
        </Button>
      </div>
      <GameId gameId={table.game_id} />
      <TilePicker table={table} />
      <TargetSelect table={table} />
      <div class="pair">
        <Toggle label="Silver robot" value={hasSilver} onChange={setSilver} />
        <Toggle
          label="Deflectors"
          value={setup.deflectors}
          onChange={(deflectors) => rearrange({ deflectors })}
        />
        <Toggle label="Must turn" value={mustTurn.value} onChange={setMustTurn} />
      </div>
    </Section>
  );
}
