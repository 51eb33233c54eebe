import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { search } from '../core/client';
import type { Demands, EditKinds, News, Repair, Repairs } from '../core/protocol';
import { digest, toJson } from '../level/level';
import { counted } from '../level/words';
import { Job } from '../state/job';
import { tell } from '../state/notices';
import { limits, mode } from '../state/preferences';
import { isObject, remembered } from '../state/storage';
import { commit, level } from '../state/work';

const alternatives = 5;

export const demands = remembered<Demands>('demands', 'tab', {}, isObject);
export const editKinds = remembered<EditKinds>('edits', 'tab', 'both');
export const repairJob = new Job<Repairs>();
/** The index of the repair that the board shows. */
export const previewed = signal(0);

/** Renaming the level does not change it. */
const question = computed(() =>
  digest(JSON.stringify([toJson({ ...level.value, name: '' }), editKinds.value, demands.value])),
);
/** The latest answer, whole or so far, and the question that it is for. */
const kept = remembered<{ question?: string; found?: Repairs }>('repairs', 'tab', {}, isObject);
const asked = signal<string>();

export const sizeOfRepair = ({ add, remove }: Repair) => add.length + remove.length;
export const found = computed(() =>
  kept.value.question === question.value ? kept.value.found : undefined,
);
export const repairs = computed(() => found.value?.repairs.filter(sizeOfRepair) ?? []);

/** What stands if the search is stopped, or the page reloads. */
function keepSoFar(lower_bound: number, best = found.value?.repairs ?? []) {
  kept.value = {
    question: question.value,
    found: { status: 'limit', reason: 'the search was stopped', lower_bound, repairs: best },
  };
}

export function findRepairs() {
  const request = {
    level: toJson(level.value),
    editor: true as const,
    edits: editKinds.value,
    alternatives,
    ...demands.value,
    ...limits(),
  };
  let bound = 0;
  batch(() => {
    asked.value = question.value;
    previewed.value = 0;
    kept.value = {};
  });
  void repairJob.run(async ({ signal, onNews: showProgress }) => {
    const onNews = (news: News) => {
      if (signal?.aborted) return;
      showProgress?.(news);
      if ('progress' in news) bound = news.progress.lower_bound;
      if ('best' in news) keepSoFar(bound, [news.best]);
      else if (found.value?.status === 'limit' && found.value.lower_bound < bound) keepSoFar(bound);
    };
    const answer = await search('repair', request, { signal, onNews });
    if (!signal?.aborted) kept.value = { question: question.value, found: answer };
    return answer;
  });
}

export function stopRepairs() {
  batch(() => {
    keepSoFar(repairJob.state.value.progress?.lower_bound ?? 0);
    repairJob.stop();
  });
}

// A search goes on while another mode is looked at, until its question changes.
effect(() => {
  if (asked.value !== undefined && asked.value !== question.value) {
    asked.value = undefined;
    repairJob.stop();
  }
});

/** Searches, unless this question has its answer or its search. In an effect, it follows the question. */
export function ensureRepairs() {
  if (asked.value !== question.value && !found.peek()) untracked(findRepairs);
}

export function apply(repair: Repair) {
  if (!repairs.value.includes(repair)) return;
  const { name } = level.value;
  batch(() => {
    mode.value = 'edit';
    commit({ ...repair.level, name });
  });
  tell(`Applied ${counted(sizeOfRepair(repair), 'edit')}. Undo takes it back.`);
}
