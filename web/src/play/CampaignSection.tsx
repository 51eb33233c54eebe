// A pack, played level after level.
import { ChevronRight } from 'lucide-preact';
import { useLayoutEffect } from 'preact/hooks';
import { puzzleOf } from '../level/level';
import { titleOf } from '../level/words';
import { changePack, hasWon, levelsOf, nameOf, openPack } from '../state/packs';
import { openId, reopen } from '../state/work';
import { Button } from '../ui/Button';
import { Select } from '../ui/fields';
import { Section } from '../ui/layout';
import type { Session } from './session';

/** The one after the open level, or after the last the first that is not won. */
function nextLevel() {
  const pack = openPack.value;
  if (!pack) return undefined;
  const levels = levelsOf(pack);
  const place = levels.findIndex(({ id }) => id === openId.value);
  return levels[place + 1] ?? levels.slice(0, place).find(({ level }) => !hasWon(pack, level));
}

export function goOn() {
  const next = nextLevel();
  if (next) reopen(next);
}

export function CampaignSection({ session }: { session: Session }) {
  const pack = openPack.value;
  const { won } = session.attempt.value;
  useLayoutEffect(() => {
    if (!pack || !won || hasWon(pack, session.level)) return;
    changePack(pack, (now) => ({ won: [...now.won, puzzleOf(session.level)] }));
  }, [won]);
  if (!pack) return null;

  const levels = levelsOf(pack);
  const left = levels.filter(({ level }) => !hasWon(pack, level));
  const options = levels.map(
    ({ id, level }, index) =>
      [id, `${index + 1}. ${titleOf(level)}${hasWon(pack, level) ? ' ✓' : ''}`] as const,
  );
  const go = (to: string) => {
    const saved = levels.find(({ id }) => id === to);
    if (saved) reopen(saved);
  };
  const progress =
    left.length > 0
      ? `${levels.length - left.length} of ${levels.length} won`
      : 'Every level is won!';
  return (
    <Section title={nameOf(pack)}>
      <div class="row to-end campaign">
        <Select label={progress} options={options} value={openId.value ?? ''} onChange={go} />
        <Button
          look={won ? 'primary' : undefined}
          icon={ChevronRight}
          disabled={!nextLevel()}
          onClick={goOn}
        >
          Next level
        </Button>
      </div>
    </Section>
  );
}
