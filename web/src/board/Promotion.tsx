import type { Role } from "chessops/types";
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { texts } from "../i18n/texts";
import type { Color } from "../net/contract";
import { IconButton } from "../ui/Icon";
import { t as ui } from "../ui/text";
import { pieces } from "./speech";

const t = texts({ promote: ["Promote to", "Promouvoir en"] });

const CHOICES = ["queen", "knight", "rook", "bishop"] as const;

/** `choose` gets nothing when the move is taken back. */
export function Promotion({ color, choose }: { color: Color; choose: (role?: Role) => void }) {
  const choices = useRef<HTMLDivElement>(null);
  useEffect(() => choices.current?.querySelector("button")?.focus(), []);
  return (
    <div
      ref={choices}
      class="promotion cg-wrap"
      role="dialog"
      aria-label={t.promote}
      onKeyDown={(event) => event.key === "Escape" && choose()}
    >
      {CHOICES.map((role) => (
        <button key={role} type="button" aria-label={pieces[role]} onClick={() => choose(role)}>
          {h("piece", { class: `${color} ${role}` })}
        </button>
      ))}
      <IconButton name="close" label={ui.cancel} onClick={() => choose()} />
    </div>
  );
}
