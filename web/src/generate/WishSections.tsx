// What to generate.
import { blankLevel } from '../level/level';
import { capitalised, ruleOptions, titleOf } from '../level/words';
import { allows, bookOf } from '../state/rules';
import { level } from '../state/work';
import { DemandFields } from '../ui/DemandFields';
import { NumberField, OptionalNumber, Select, TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { RuleWords } from '../ui/RuleWords';
import { amend, kind, mechanics, wish } from './state';

const maxSide = 64;
// Levels are generated to a number of moves, which dig does not minimise.
const movements = ruleOptions.filter(([rules]) => rules !== 'dig');
const kinds = [
  ['levels', 'Levels'],
  ['world', 'A world'],
] as const;
const symmetries = [
  ['none', 'None'],
  ['mirror', 'Left to right'],
  ['rotate', 'Half a turn'],
] as const;

function Count(props: { label: string; of: 'rows' | 'cols' | 'pieces' | 'count'; max: number }) {
  const { of, ...rest } = props;
  return (
    <NumberField
      {...rest}
      min={1}
      value={wish.value[of]}
      onChange={(next) => amend({ [of]: next })}
    />
  );
}

function KindSection() {
  const { seed, name } = wish.value;
  return (
    <Section title="What to make">
      <div class="triple">
        <Select
          label="Make"
          options={kinds}
          value={kind.value}
          onChange={(next) => (kind.value = next)}
        />
        <Count label="Levels" of="count" max={48} />
        <NumberField label="Seed" min={0} value={seed} onChange={(seed) => amend({ seed })} />
      </div>
      {name !== undefined && (
        <>
          <TextField label="World’s name" value={name} onChange={(name) => amend({ name })} />
          <p class="note">
            A small first level teaches the mechanics. The rest rise through the range of
            difficulty.
          </p>
        </>
      )}
      <DemandFields demands={wish.value} onChange={amend} />
    </Section>
  );
}

function EmptyBoard() {
  const { settings } = wish.value;
  const book = bookOf({ ...blankLevel(1, 1), settings });
  const inForce = Object.entries(settings).filter((each) => book && allows(book, each));
  return (
    <>
      <div class="triple">
        <Count label="Rows" of="rows" max={maxSide} />
        <Count label="Columns" of="cols" max={maxSide} />
        <Count label="Pieces" of="pieces" max={8} />
      </div>
      <Select
        label="Movement"
        options={movements}
        value={settings.rules ?? 'slide'}
        onChange={(rules) =>
          amend({ settings: { ...settings, rules: rules === 'slide' ? undefined : rules } })
        }
      />
      {book && (
        <div class="pair">
          <RuleWords
            book={book}
            keys={['arrive', 'edge', 'push']}
            settings={Object.fromEntries(inForce)}
            onChange={(change) => amend({ settings: { ...settings, ...change } })}
          />
        </div>
      )}
    </>
  );
}

function BoardSection() {
  const { inRoom, symmetry } = wish.value;
  return (
    <Section title="Board">
      <div class="pair">
        <Select
          label="Start from"
          options={[
            ['empty', 'An empty board'],
            ['room', 'The open level'],
          ]}
          value={inRoom ? 'room' : 'empty'}
          onChange={(start) => amend({ inRoom: start === 'room' })}
        />
        <Select
          label="Symmetry"
          options={symmetries}
          value={symmetry}
          onChange={(symmetry) => amend({ symmetry })}
        />
      </div>
      {inRoom ? (
        <p class="note">
          Each level keeps all of {titleOf(level.value)} but its walls. Erase its piece or its goal
          to have them placed too.
        </p>
      ) : (
        <EmptyBoard />
      )}
    </Section>
  );
}

function MechanicsSection() {
  const { things } = wish.value;
  return (
    <Section title="Mechanics">
      <div class="triple">
        {mechanics.map((thing) => (
          <OptionalNumber
            label={capitalised(thing === 'rough' || thing === 'cracked' ? thing : `${thing}s`)}
            blank="none"
            min={0}
            max={8}
            value={things[thing]}
            onChange={(many) => amend({ things: { ...wish.value.things, [thing]: many } })}
          />
        ))}
      </div>
      <p class="note">
        Each is proved to be needed. For any other tile, draw it in Edit and start from that level.
      </p>
    </Section>
  );
}

export function WishSections() {
  return (
    <>
      <KindSection />
      <MechanicsSection />
      <BoardSection />
    </>
  );
}
