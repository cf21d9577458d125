/** Forms whose inputs are named after the API's fields, so that reading one gives the request. */
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useState } from "preact/hooks";
import { explain, fieldOf } from "../i18n/errors";

export type Values = Record<string, string | number | boolean | undefined>;

const Initial = createContext<Values>({});

/** What the form around starts with, for a field that draws itself. */
export function useInitial(name: string): Values[string] {
  return useContext(Initial)[name];
}

const Entered = createContext<Values>({});

/** What the form around holds now, for a field that depends on another. */
export function useEntered(): Values {
  return useContext(Entered);
}

/** Boxes give booleans and number fields numbers. Disabled fields and empty numbers are left out. */
export function readForm(form: HTMLFormElement): Values {
  const values: Values = {};
  for (const input of form.querySelectorAll<HTMLInputElement>("[name]:not(:disabled)")) {
    if (input.type === "checkbox") values[input.name] = input.checked;
    else if (input.type === "radio" && !input.checked) continue;
    else if (input.type !== "number") values[input.name] = input.value;
    else if (input.value !== "") values[input.name] = input.valueAsNumber;
  }
  return values;
}

/** Opens the way to a refused field, marks it, and gives its label. */
function pointAt(form: HTMLFormElement, name: string | undefined): string | undefined {
  const input = name && form.elements.namedItem(name);
  if (!(input instanceof HTMLElement)) return undefined;
  input.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", "true");
  return form.querySelector(`label[for="${CSS.escape(input.id)}"]`)?.textContent ?? undefined;
}

/** A refusal comes under the button, which may be at the foot of the screen. */
function bringIntoView(refusal: HTMLElement | null): void {
  refusal?.scrollIntoView({ block: "nearest" });
}

interface FormProps {
  /** A refusal that it throws is shown in the form. */
  submit: (values: Values, form: HTMLFormElement) => unknown;
  initial?: Values;
  class?: string;
  children: ComponentChildren;
}

export function Form({ submit, initial = {}, class: layout = "stack", children }: FormProps) {
  const [state, setState] = useState<{ busy?: boolean; error?: unknown; label?: string }>({});
  const [entered, setEntered] = useState<Values>();
  const follow = (event: Event) => setEntered(readForm(event.currentTarget as HTMLFormElement));
  // A box or a list is read at its `change`: drawn again at its `input`, it would lose the choice.
  const followTyping = (event: Event) =>
    (event.target as Element).matches("select, [type=checkbox], [type=radio]") || follow(event);
  async function onSubmit(event: Event) {
    event.preventDefault();
    event.stopPropagation();
    if (state.busy) return;
    const form = event.currentTarget as HTMLFormElement;
    form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    setState({ busy: true });
    try {
      await submit(readForm(form), form);
      setState({});
    } catch (error) {
      setState({ error, label: pointAt(form, fieldOf(error)) });
    }
  }
  return (
    <form
      class={layout}
      onSubmit={onSubmit}
      onChange={follow}
      onInput={followTyping}
      aria-busy={state.busy}
    >
      <Initial.Provider value={initial}>
        <Entered.Provider value={{ ...initial, ...entered }}>{children}</Entered.Provider>
      </Initial.Provider>
      {state.error !== undefined && (
        <p ref={bringIntoView} class="problem" role="alert">
          {explain(state.error, { label: state.label })}
        </p>
      )}
    </form>
  );
}

interface Named {
  name: string;
  label: string;
  hint?: string;
  disabled?: boolean;
}

interface FieldProps extends Named {
  type?: "text" | "number" | "password" | "datetime-local" | "lines";
  required?: boolean;
  min?: number;
  max?: number;
  step?: number | "any";
  minLength?: number;
  maxLength?: number;
  placeholder?: string;
  autocomplete?: string;
  autocapitalize?: "off";
  onInput?: (event: { currentTarget: { value: string } }) => void;
}

export function Field({ label, hint, type = "text", ...input }: FieldProps) {
  const id = useId();
  const defaultValue = String(useContext(Initial)[input.name] ?? "");
  const all = { id, defaultValue, "aria-describedby": hint && `${id}-hint`, ...input };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {type === "lines" ? <textarea rows={3} {...all} /> : <input type={type as "text"} {...all} />}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Check({
  label,
  hint,
  onChange,
  ...input
}: Named & Changing<boolean> & { checked?: boolean }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        defaultChecked={Boolean(useContext(Initial)[input.name])}
        onChange={(event) => onChange?.(event.currentTarget.checked)}
        {...input}
      />
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface Changing<T> {
  onChange?: (value: T) => void;
}

type SelectProps = Named & Changing<string> & { options: [value: string, label: string][] };

export function Select({ label, hint, options, onChange, ...select }: SelectProps) {
  const id = useId();
  const initial = useContext(Initial)[select.name] ?? options[0]?.[0];
  const [value, setValue] = useState(String(initial));
  function choose(chosen: string) {
    setValue(chosen);
    onChange?.(chosen);
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(e) => choose(e.currentTarget.value)} {...select}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
      {hint && <small>{hint}</small>}
    </div>
  );
}
