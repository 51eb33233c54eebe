import { useRef } from 'preact/hooks';
import type { RuleBook } from '../core/protocol';
import type { Rules, Settings } from '../level/types';
import { ruleOptions } from '../level/words';
import { attempt } from '../state/notices';
import { allows, askForBook, bookOf } from '../state/rules';
import { isObject, remembered } from '../state/storage';
import { commit, level, openId, revise } from '../state/work';
import { OptionalNumber, Select, Toggle } from '../ui/fields';
import { Section } from '../ui/layout';
import { RuleWords } from '../ui/RuleWords';

/** By level: the settings that its present rules have no use for, which return with rules that do. */
const setAside = remembered<Partial<Record<string, Settings>>>('set_aside', 'tab', {}, isObject);

async function setRules(rules: Rules) {
  const book = await askForBook(rules);
  const id = openId.value ?? '';
  const set = Object.entries(level.value.settings).filter(([, value]) => value !== undefined);
  const wanted = Object.entries({ ...setAside.value[id], ...Object.fromEntries(set) }).filter(
    ([key]) => key !== 'rules',
  );
  setAside.value = {
    ...setAside.value,
    [id]: Object.fromEntries(wanted.filter((each) => !allows(book, each))),
  };
  const kept = Object.fromEntries(wanted.filter((each) => allows(book, each)));
  commit({ ...level.value, settings: { rules: rules === 'slide' ? undefined : rules, ...kept } });
}

function set(change: Settings) {
  commit({ ...level.value, settings: { ...level.value.settings, ...change } });
}

const typeIn = (key: 'max_moves' | 'max_breaks') => (value?: number) =>
  revise(key, (base) => ({ ...base, settings: { ...base.settings, [key]: value } }));

export function RulesSection() {
  const { settings } = level.value;
  // The last one serves until that of new rules has come, so that the controls stay.
  const last = useRef<RuleBook>(undefined);
  const book = (last.current = bookOf(level.value) ?? last.current);
  if (!book) return null;
  const { defaults, allowed } = book;
  return (
    <Section title="Rules">
      <Select
        label="Movement"
        options={ruleOptions}
        value={settings.rules ?? 'slide'}
        onChange={(rules) => attempt('Cannot change the rules', setRules(rules))}
      />
      <div class="pair">
        <RuleWords book={book} settings={settings} onChange={set} />
        <OptionalNumber
          label="Move limit"
          blank="none"
          min={0}
          value={settings.max_moves}
          onChange={typeIn('max_moves')}
        />
        {allowed.max_breaks && (
          <OptionalNumber
            label="Break limit"
            blank={String(defaults.max_breaks ?? 'none')}
            min={0}
            value={settings.max_breaks}
            onChange={typeIn('max_breaks')}
          />
        )}
      </div>
      {allowed.must_turn && (
        <Toggle
          label="The winning piece must turn"
          value={settings.must_turn}
          onChange={(on) => set({ must_turn: on || undefined })}
        />
      )}
    </Section>
  );
}
