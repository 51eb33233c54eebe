import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Field<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

function Labelled({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children: ComponentChildren;
}) {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

/** Sets an input's text when the value changes, and at no other time, so typing is never lost. */
export function useText(text: string) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = text;
  }, [text]);
  return input;
}

interface NumberProps extends Field<number> {
  min: number;
  max?: number;
}

/** A whole number, which is brought into range. With `blank` naming what that means, it may be empty. */
export function OptionalNumber(
  props: Omit<NumberProps, 'value' | 'onChange'> & Field<number | undefined> & { blank?: string },
) {
  const { label, value, onChange, min, max = 1e9, blank } = props;
  const id = useId();
  const accept = (input: HTMLInputElement) => {
    const typed = Math.min(Math.max(Math.round(input.valueAsNumber), min), max);
    const next = Number.isNaN(typed) ? (blank ? undefined : value) : typed;
    input.value = String(next ?? '');
    onChange(next);
  };
  return (
    <Labelled id={id} label={label}>
      <input
        ref={useText(String(value ?? ''))}
        {...{ id, min, max }}
        type="number"
        inputMode="numeric"
        placeholder={blank}
        onChange={(event) => accept(event.currentTarget)}
      />
    </Labelled>
  );
}

export function NumberField({ onChange, ...props }: NumberProps) {
  return <OptionalNumber {...props} onChange={(value) => onChange(value ?? props.value)} />;
}

type Options<Value> = readonly (readonly [value: Value, text: string])[];

export function Select<Value extends string>(props: Field<Value> & { options: Options<Value> }) {
  const id = useId();
  return (
    <Labelled id={id} label={props.label}>
      <select
        id={id}
        value={props.value}
        onChange={(event) => props.onChange(event.currentTarget.value as Value)}
      >
        {props.options.map(([value, text]) => (
          <option value={value}>{text}</option>
        ))}
      </select>
    </Labelled>
  );
}

export function Toggle({
  label,
  value = false,
  onChange,
}: Omit<Field<boolean>, 'value'> & { value?: boolean }) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface ChoiceProps<Value> extends Field<Value> {
  class: string;
  options: readonly { value: Value; content: ComponentChildren; title?: string }[];
}

/** Radio buttons that show as their content. */
export function Choice<Value>({ label, value, onChange, options, ...rest }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class={`choice ${rest.class}`} role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label title={option.title}>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.content}
        </label>
      ))}
    </div>
  );
}
