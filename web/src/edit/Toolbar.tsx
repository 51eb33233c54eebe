import { useSignal } from '@preact/signals';
import { Plus, Redo2, SlidersHorizontal, Undo2 } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { hues } from '../board/cast';
import { TileSwatch } from '../board/TileLook';
import { builtInTypes, ownType, typesOf, type Brush } from '../level/tiles';
import type { Tile } from '../level/types';
import { canRedo, canUndo, level, redo, undo } from '../state/work';
import { Button, IconButton } from '../ui/Button';
import { Choice, Toggle } from '../ui/fields';
import { PieceChoice } from '../ui/PieceChoice';
import { TileDialog } from './TileDialog';
import * as list from './toolList';
import * as tools from './tools';

function BrushSwatch({ brush: { family, symbol, row } }: { brush: Brush }) {
  const isOwn = family === 'own';
  const builtIn = isOwn ? undefined : builtInTypes.value.find((type) => type.symbol === symbol);
  return (
    <TileSwatch level={isOwn ? level.value : undefined} type={builtIn ?? ownType(symbol, row)} />
  );
}

function Tip({ brush }: { brush: Brush }) {
  const type =
    brush.family === 'own'
      ? undefined
      : builtInTypes.value.find(({ symbol }) => symbol === brush.symbol);
  const nameOf = (tile: Tile) => typesOf(level.value).get(tile)?.phrase ?? tile;
  const lasts = type && brush.row.enter === 'solid' && !type.breakable;
  return (
    <p class="note">
      {list.tipOf(brush.row, nameOf)} {lasts && 'It never breaks.'}{' '}
      {type?.breakable && 'Paint over it to take it away.'}
    </p>
  );
}

function BrushOptions({ brush }: { brush: Brush }) {
  const brushes = list.offer.value?.tools.filter((each) => typeof each === 'object') ?? [];
  const options = brushes.map((value) => ({
    value,
    title: value.option,
    content: [<BrushSwatch brush={value} />, <span class="unseen">{value.option}</span>],
  }));
  return (
    <>
      {options.length > 1 && (
        <Choice
          class="tokens brushes"
          label="Which"
          options={options}
          value={brush}
          onChange={list.chooseTool}
        />
      )}
      <Tip brush={brush} />
    </>
  );
}

function PieceOptions({ used }: { used: 'piece' | 'deflector' | 'goal' }) {
  const now = level.value;
  const names = now.pieces.map(({ name }) => name);
  if (used === 'goal') {
    return (
      <>
        <PieceChoice
          label="Whose goal"
          level={now}
          names={['any', ...names]}
          value={tools.ownerName(now)}
          onChange={(name) => (tools.chosenOwner.value = name)}
        />
        <Toggle
          label={tools.mustKeepGoals(now) ? 'Share a goal' : 'Keep other goals'}
          value={tools.wantsGoalsKept.value}
          onChange={(keep) => (tools.wantsGoalsKept.value = keep)}
        />
      </>
    );
  }
  const isPiece = used === 'piece';
  const value = isPiece ? tools.pieceName(now) : tools.deflectorColour(now);
  const chosen = isPiece ? tools.chosenPiece : tools.chosenColour;
  const known = [...new Set(['robot', ...hues.slice(1), 'blue', ...names, value])];
  const fresh = Array.from({ length: names.length + 1 }, (_, index) => `p${index + 1}`).find(
    (name) => !names.includes(name),
  );
  return (
    <>
      {!isPiece && <p class="note">Turns all but</p>}
      {isPiece && (
        <IconButton icon={Plus} label="Another piece" onClick={() => (chosen.value = fresh)} />
      )}
      <PieceChoice
        label={isPiece ? 'Which piece' : 'The piece that it lets through'}
        level={now}
        names={known}
        value={value}
        onChange={(name) => (chosen.value = name)}
      />
    </>
  );
}

function ToolOptions() {
  const used = list.tool.value;
  const editing = useSignal<{ symbol?: Tile }>();
  if (list.group.value === 'Own') {
    return (
      <>
        <Button icon={Plus} onClick={() => (editing.value = {})}>
          New tile
        </Button>
        {typeof used === 'object' && (
          <Button
            icon={SlidersHorizontal}
            onClick={() => (editing.value = { symbol: used.symbol })}
          >
            Change it
          </Button>
        )}
        {editing.value && (
          <TileDialog symbol={editing.value.symbol} onClose={() => (editing.value = undefined)} />
        )}
      </>
    );
  }
  if (typeof used === 'object') return <BrushOptions brush={used} />;
  if (used === 'piece' || used === 'deflector' || used === 'goal')
    return <PieceOptions used={used} />;
  return <p class="note">{list.offer.value?.tip}</p>;
}

function Tools() {
  const [offers, chosen] = [list.offersInGroup.value, list.offer.value];
  // A stroke changes nothing here.
  return useMemo(() => {
    if (!chosen) return <p class="note tools">This level has no tiles of its own yet.</p>;
    const options = offers.map((value) => {
      const {
        name,
        icon: Icon,
        key,
        tools: [first],
      } = value;
      return {
        value,
        content: [
          Icon ? (
            <Icon aria-hidden="true" />
          ) : (
            typeof first === 'object' && <BrushSwatch brush={first} />
          ),
          name,
        ],
        title: key ? `${name} (${key.toUpperCase()})` : name,
      };
    });
    return (
      <Choice
        class="tools"
        label="Tool"
        options={options}
        value={chosen}
        onChange={list.chooseOffer}
      />
    );
  }, [offers, chosen]);
}

export function Toolbar() {
  return (
    <div class="toolbar">
      <div class="tool-box">
        <Choice
          class="groups"
          label="Group of tools"
          options={list.groups.map((value) => ({ value, content: value }))}
          value={list.group.value}
          onChange={list.chooseGroup}
        />
        <Tools />
        <div class="row history">
          <IconButton icon={Undo2} label="Undo" disabled={!canUndo.value} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" disabled={!canRedo.value} onClick={redo} />
        </div>
      </div>
      <div class="row tool-options">
        <ToolOptions />
      </div>
    </div>
  );
}
