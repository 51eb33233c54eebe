import { useSignal } from '@preact/signals';
import { FolderPlus } from 'lucide-preact';
import { counted } from '../level/words';
import { attempt, tell } from '../state/notices';
import { addLevels, chosenPack, chosenPackId, nameOf, packs, startPack } from '../state/packs';
import { Button } from '../ui/Button';
import { Select } from '../ui/fields';
import { gallery, picked } from './state';

export function KeepControls() {
  const wantsNew = useSignal(false);
  const target = wantsNew.value ? undefined : chosenPack.value;
  const keepPicked = () => {
    const pack = (wantsNew.value ? undefined : chosenPack.value) ?? startPack();
    // Outside a world, their own names may state a par, which an edit would make false.
    const nameAt = gallery.value.world ? undefined : (place: number) => `Level ${place}`;
    const added = addLevels(pack, picked.value, nameAt);
    wantsNew.value = false;
    tell(
      added > 0
        ? `Kept ${counted(added, 'level')} in ${nameOf(pack)}, under Packs.`
        : `They are in ${nameOf(pack)} already.`,
    );
  };
  const choose = (id: string) => {
    wantsNew.value = !id;
    if (id) chosenPackId.value = id;
  };
  return (
    <div class="pair to-end">
      <Select
        label="In the pack"
        options={[
          ...packs.value.map((pack) => [pack.id, nameOf(pack)] as const),
          ['', 'A new pack'],
        ]}
        value={target?.id ?? ''}
        onChange={choose}
      />
      <Button
        icon={FolderPlus}
        disabled={picked.value.length === 0}
        onClick={() => attempt('Cannot keep them', Promise.resolve().then(keepPicked))}
      >
        Keep {counted(picked.value.length, 'level')}
      </Button>
    </div>
  );
}
