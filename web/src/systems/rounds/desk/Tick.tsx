import { useEffect, useState } from "preact/hooks";
import { complain } from "../../../shell/notices";

interface Props {
  checked: boolean;
  set: (checked: boolean) => Promise<unknown>;
  label: string;
  /** The label is for screen readers only. */
  bare?: boolean;
}

/** A box that is saved as it is ticked, and springs back if the server refuses. */
export function Tick({ checked, set, label, bare }: Props) {
  const [wanted, setWanted] = useState<boolean>();
  useEffect(() => setWanted(undefined), [checked]);
  function change(value: boolean) {
    setWanted(value);
    set(value).catch((refusal) => {
      setWanted(undefined);
      complain(refusal);
    });
  }
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={wanted ?? checked}
        onChange={(event) => change(event.currentTarget.checked)}
      />
      <span class={bare ? "sr-only" : undefined}>{label}</span>
    </label>
  );
}
