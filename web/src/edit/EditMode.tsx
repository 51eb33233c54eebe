import { useEffect } from 'preact/hooks';
import { resize } from '../level/edits';
import { maxSide, sizeOf } from '../level/level';
import { commit, level } from '../state/work';
import { NumberField } from '../ui/fields';
import { Section, Workspace } from '../ui/layout';
import { AnalysisSection } from './AnalysisSection';
import { EditBoard } from './EditBoard';
import { RulesSection } from './RulesSection';
import { Toolbar } from './Toolbar';

function SizeSection() {
  const [rows, cols] = sizeOf(level.value);
  return (
    <Section title="Size">
      <div class="pair">
        <NumberField
          label="Rows"
          min={1}
          max={maxSide}
          value={rows}
          onChange={(next) => commit(resize(level.value, next, cols))}
        />
        <NumberField
          label="Columns"
          min={1}
          max={maxSide}
          value={cols}
          onChange={(next) => commit(resize(level.value, rows, next))}
        />
      </div>
    </Section>
  );
}

export function EditMode() {
  // Leaving in mid-stroke finishes the stroke.
  useEffect(() => () => commit(), []);
  const stage = (
    <>
      <Toolbar />
      <EditBoard />
    </>
  );
  return (
    <Workspace stage={stage}>
      <AnalysisSection />
      <RulesSection />
      <SizeSection />
    </Workspace>
  );
}
