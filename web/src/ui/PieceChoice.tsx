import { lookOf } from '../board/cast';
import type { Level } from '../level/types';
import { Choice } from './fields';

interface Props {
  label: string;
  level: Level;
  names: string[];
  value: string;
  onChange: (name: string) => void;
}

export function PieceChoice({ level, names, ...props }: Props) {
  const options = names.map((name) => ({
    value: name,
    title: name,
    content: (
      <>
        <span class={`token ${lookOf(level, name).hue}`} aria-hidden="true">
          {lookOf(level, name).letter}
        </span>
        <span class="unseen">{name}</span>
      </>
    ),
  }));
  return <Choice class="tokens" options={options} {...props} />;
}
