import { useState } from "preact/hooks";
import { texts } from "../i18n/texts";
import type { Fixture } from "../net/contract";
import { useLoad } from "../net/hooks";
import { post } from "../net/http";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Field, Form } from "../ui/Form";
import { fullName } from "./fixture";

const t = texts({
  clear: ["Clear the result", "Effacer le résultat"],
  attach: ["Attach the moves", "Joindre les coups"],
  pgn: ["PGN", "PGN"],
  pgnHint: [
    "Paste one game. Leave it empty to take the moves away.",
    "Collez une partie. Laissez vide pour retirer les coups.",
  ],
  save: ["Save the moves", "Enregistrer les coups"],
  moves: ["Moves", "Coups"],
});

/** What the arbiter can do to a board in a hall that has its result. */
export function InHall(props: { tournament: string; slot: string; onDone: () => void }) {
  const { tournament, slot, onDone } = props;
  const api = `/api/tournament/${tournament}`;
  return (
    <>
      <Action run={() => post(`${api}/clear`, { slot }).then(onDone)}>{t.clear}</Action>
      <details>
        <summary>{t.attach}</summary>
        <Form submit={(values) => post(`${api}/moves`, { slot, ...values }).then(onDone)}>
          <Field name="pgn" type="lines" label={t.pgn} hint={t.pgnHint} />
          <button type="submit">{t.save}</button>
        </Form>
      </details>
    </>
  );
}

export function MovesButton({ tournament, fixture }: { tournament: string; fixture: Fixture }) {
  const [isOpen, setOpen] = useState(false);
  const moves = useLoad(isOpen ? "moves" : undefined, () => import("./Moves")).data;
  if (!fixture.hasMoves) return null;
  return (
    <>
      <button type="button" class="link on-screen" onClick={() => setOpen(true)}>
        {t.moves}
      </button>
      {isOpen && (
        <Dialog
          title={`${fullName(fixture.white)} – ${fullName(fixture.black)}`}
          onClose={() => setOpen(false)}
        >
          {moves && <moves.default tournament={tournament} slot={fixture.slot} />}
        </Dialog>
      )}
    </>
  );
}
