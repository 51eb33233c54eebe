import { useEffect, useRef } from 'preact/hooks';
import { resize } from '../level/edits';
import { maxSide, sizeOf } from '../level/level';
import type { Level } from '../level/types';
import { describeLoss } from '../level/words';
import { tell } from '../state/notices';
import { isFresh } from '../state/verdict';
import { commit, level, revise } from '../state/work';
import { NumberField } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { AnalysisSection, Headline, RouteSection } from './AnalysisSection';
import { EditBoard } from './EditBoard';
import { RulesSection } from './RulesSection';
import { Toolbar } from './Toolbar';

function SizeSection() {
  const size = sizeOf(level.value);
  const before = useRef<Level>(undefined);
  const tellOfLoss = () => {
    const loss = before.current && describeLoss(before.current, level.value);
    if (loss) tell(`That cut off ${loss}. Undo takes it back.`, 'limit');
  };
  return (
    <Section title="Size">
      <div class="pair">
        {['Rows', 'Columns'].map((label, side) => (
          <NumberField
            label={label}
            min={1}
            max={maxSide}
            value={size[side] ?? 1}
            onChange={(next) => {
              const [rows = 1, cols = 1] = sizeOf(level.value).with(side, next);
              before.current = revise(label, (base) => resize(base, rows, cols));
            }}
            onDone={tellOfLoss}
          />
        ))}
      </div>
    </Section>
  );
}

export function EditMode() {
  // Leaving in mid-stroke finishes the stroke.
  useEffect(() => () => commit(), []);
  return (
    <Workspace
      tools={<Toolbar />}
      stage={<EditBoard />}
      status={<Headline />}
      isStale={!isFresh.value}
    >
      <AnalysisSection />
      <SizeSection />
      <RulesSection />
      <RouteSection />
    </Workspace>
  );
}
