import {
  BrickWall,
  CircleDot,
  CircleUser,
  Eraser,
  Grip,
  Hand,
  Mountain,
  Redo2,
  Slash,
  SquareDashedBottom,
  Star,
  Undo2,
  type LucideIcon,
} from 'lucide-preact';
import { hues } from '../board/cast';
import { canRedo, canUndo, level, redo, undo } from '../state/work';
import { IconButton } from '../ui/Button';
import { Choice, Toggle } from '../ui/fields';
import { PieceChoice } from '../ui/PieceChoice';
import {
  chosenOwner,
  chosenPiece,
  keepsGoals,
  ownerName,
  pieceName,
  tool,
  type Tool,
} from './tools';

interface Entry {
  name: string;
  icon: LucideIcon;
  key: string;
  tip?: string;
}

const entries: Record<Tool, Entry> = {
  wall: {
    name: 'Wall',
    icon: BrickWall,
    key: 'w',
    tip: 'Click or drag to paint walls. Paint over one to take it away.',
  },
  erase: {
    name: 'Erase',
    icon: Eraser,
    key: 'e',
    tip: 'Takes away a piece, a goal, a deflector or a tile.',
  },
  bedrock: {
    name: 'Bedrock',
    icon: Mountain,
    key: 'x',
    tip: 'A wall that is never broken, and that repairs leave alone.',
  },
  rough: { name: 'Rough', icon: Grip, key: 'r', tip: 'A sliding piece stops on rough floor.' },
  pit: { name: 'Pit', icon: CircleDot, key: 'o', tip: 'A move that enters a pit is not allowed.' },
  thin: {
    name: 'Thin wall',
    icon: SquareDashedBottom,
    key: 't',
    tip: 'Click or drag along the line between cells, or press Shift and an arrow.',
  },
  deflector: { name: 'Deflector', icon: Slash, key: 'd' },
  piece: { name: 'Piece', icon: CircleUser, key: 's' },
  goal: { name: 'Goal', icon: Star, key: 'g' },
  pan: {
    name: 'Pan',
    icon: Hand,
    key: 'h',
    tip: 'Lets a finger scroll the board instead of painting it.',
  },
};
const tools = Object.keys(entries) as Tool[];

export const toolForKey = (key: string) => tools.find((each) => entries[each].key === key);
export const toolName = (used: Tool) => entries[used].name;

const options = tools.map((value) => {
  const { name, icon: Icon, key } = entries[value];
  const content = (
    <>
      <Icon aria-hidden="true" />
      {name}
    </>
  );
  return { value, content, title: `${name} (${key.toUpperCase()})` };
});

function ToolOptions() {
  const { tip } = entries[tool.value];
  if (tip) return <p class="note">{tip}</p>;
  const names = level.value.pieces.map(({ name }) => name);
  if (tool.value === 'goal') {
    return (
      <>
        <PieceChoice
          label="Whose goal"
          level={level.value}
          names={['any', ...names]}
          value={ownerName(level.value)}
          onChange={(name) => (chosenOwner.value = name)}
        />
        <Toggle
          label="Keep other goals"
          value={keepsGoals.value}
          onChange={(keep) => (keepsGoals.value = keep)}
        />
      </>
    );
  }
  const standard = ['robot', ...hues.slice(1), 'blue'];
  return (
    <PieceChoice
      label={tool.value === 'piece' ? 'Which piece' : 'The piece that it lets through'}
      level={level.value}
      names={[...new Set([...standard, ...names])]}
      value={pieceName(level.value)}
      onChange={(name) => (chosenPiece.value = name)}
    />
  );
}

export function Toolbar() {
  return (
    <div class="toolbar">
      <div class="row tool-row">
        <Choice
          class="tools"
          label="Tool"
          options={options}
          value={tool.value}
          onChange={(next) => (tool.value = next)}
        />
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
