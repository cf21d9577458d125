import { useState } from "preact/hooks";
import { useLoad } from "../net/hooks";
import { t } from "./text";

interface Props {
  name: string;
  /** Without one, the reader chooses among the player's events. */
  tournament?: string;
  undo?: boolean;
  onDone?: () => void;
}

export function DisqualifyButton({ onDone, ...subject }: Props) {
  const [isOpen, setOpen] = useState(false);
  const dialog = useLoad(isOpen ? "dialog" : undefined, () => import("../review/Disqualify")).data;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {subject.undo ? t.reinstate : t.disqualify}
      </button>
      {isOpen && dialog && (
        <dialog.default {...subject} onClose={() => setOpen(false)} onDone={onDone} />
      )}
    </>
  );
}
