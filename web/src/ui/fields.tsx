import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useReducer, useRef } from 'preact/hooks';

interface Field<Value> {
  label: string;
  value: Value;
  /** It may give a promise, and may refuse the value. */
  onChange: (value: Value) => unknown;
}

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches('textarea, input:not([type=radio], [type=checkbox])');

/** Draws a control again once its change is dealt with, so that a refused one does not stay. */
function useTruth<Value>(onChange: Field<Value>['onChange']) {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  return (value: Value) => void Promise.resolve(onChange(value)).finally(() => redraw(undefined));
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
    if (input.current && input.current.value !== text) input.current.value = text;
  }, [text]);
  return input;
}

/** Its value counts at each key. */
export function TextField({
  label,
  value,
  onChange,
  ...rest
}: Field<string> & { placeholder?: string }) {
  const id = useId();
  return (
    <Labelled id={id} label={label}>
      <input
        ref={useText(value)}
        {...{ id, ...rest }}
        maxLength={200}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Labelled>
  );
}

interface NumberProps<Value> extends Field<Value> {
  min: number;
  max?: number;
  /** The default is 1. */
  step?: number | 'any';
  /** When the field is left, or Enter is pressed. */
  onDone?: () => void;
}

/**
 * A number that counts at each key, and is brought into range. With `blank` naming what that means
 * it may be empty; otherwise an empty field has the value that it had before.
 */
export function OptionalNumber(props: NumberProps<number | undefined> & { blank?: string }) {
  const { label, value, onChange, onDone, min, max = 1e9, step, blank } = props;
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const known = useRef({ before: value, given: [] as (number | undefined)[] });
  const show = (shown?: number) => input.current && (input.current.value = String(shown ?? ''));
  // The text that led to a value may be half of a number, and must not be rewritten.
  useLayoutEffect(() => {
    if (!known.current.given.includes(value)) show(value);
  }, [value]);
  const accept = ({ valueAsNumber }: HTMLInputElement) => {
    const typed = Math.min(Math.max(step ? valueAsNumber : Math.round(valueAsNumber), min), max);
    const next = Number.isNaN(typed) ? (blank ? undefined : known.current.before) : typed;
    known.current.given.push(next);
    onChange(next);
  };
  const finish = () => {
    const { given } = known.current;
    if (given.length === 0) return;
    show(given.at(-1));
    known.current = { before: given.at(-1), given: [] };
    onDone?.();
  };
  return (
    <Labelled id={id} label={label}>
      <input
        ref={input}
        {...{ id, min, max, step }}
        type="number"
        inputMode={step ? 'decimal' : 'numeric'}
        placeholder={blank}
        onFocus={() => (known.current.before = value)}
        onInput={(event) => accept(event.currentTarget)}
        onChange={finish}
        onBlur={finish}
      />
    </Labelled>
  );
}

export function NumberField({ onChange, ...props }: NumberProps<number>) {
  return <OptionalNumber {...props} onChange={(value) => onChange(value ?? props.value)} />;
}

type Options<Value> = readonly (readonly [value: Value, text: string])[];

export function Select<Value extends string>(props: Field<Value> & { options: Options<Value> }) {
  const id = useId();
  const change = useTruth(props.onChange);
  return (
    <Labelled id={id} label={props.label}>
      <select
        id={id}
        value={props.value}
        onChange={(event) => change(event.currentTarget.value as Value)}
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
  disabled,
  onChange,
}: Omit<Field<boolean>, 'value'> & { value?: boolean; disabled?: boolean }) {
  const change = useTruth(onChange);
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => change(event.currentTarget.checked)}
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
