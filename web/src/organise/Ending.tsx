/** Ending a tournament before its time, and saying whether it counts. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { texts } from "../i18n/texts";
import { post } from "../net/http";
import type { Head } from "../net/types";
import { Action } from "../ui/Action";
import { Dialog } from "../ui/Dialog";
import { Form, type Values } from "../ui/Form";

const t = texts({
  question: [
    "It ends now, for good. Does it count?",
    "Il se termine maintenant, définitivement. Compte-t-il ?",
  ],
  counts: ["It counts", "Il compte"],
  countsHint: [
    "The standings as they are decide the winner, the prizes and the trophy.",
    "Le classement actuel désigne le vainqueur, les prix et le trophée.",
  ],
  countsNot: ["It does not count", "Il ne compte pas"],
  countsNotHint: [
    "There is no winner, prize or trophy. The games stay on record.",
    "Il n’y a ni vainqueur, ni prix, ni trophée. Les parties restent enregistrées.",
  ],
  makeCount: ["Make it count", "Le faire compter"],
  makeVoid: ["Make it not count", "Ne pas le faire compter"],
  cancel: ["Cancel the tournament", "Annuler le tournoi"],
  reallyCancel: [
    "It will not be played, and leaves the lists for good.",
    "Il ne sera pas joué, et quitte définitivement les listes.",
  ],
});

/** Neither answer is ticked at first: a slip here would engrave a trophy. */
export function EndEarly({ head, children }: { head: Head; children: ComponentChildren }) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const end = ({ counts }: Values) =>
    post(`/api/tournament/${head.id}/terminate`, { counts: counts === "counts" }).then(close);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {children}
      </button>
      {isAsking && (
        <Dialog title={children} onClose={close}>
          <Form submit={end}>
            <fieldset class="stack">
              <legend>{t.question}</legend>
              {(["counts", "countsNot"] as const).map((answer) => (
                <label key={answer} class="check">
                  <input type="radio" name="counts" value={answer} required />
                  <span>
                    {t[answer]} <small>{t[`${answer}Hint`]}</small>
                  </span>
                </label>
              ))}
            </fieldset>
            <button type="submit" class="primary">
              {children}
            </button>
          </Form>
        </Dialog>
      )}
    </>
  );
}

export function Cancel({ head }: { head: Head }) {
  return (
    <Action confirm={t.reallyCancel} run={() => post(`/api/tournament/${head.id}/cancel`)}>
      {t.cancel}
    </Action>
  );
}

/** The other answer, for a tournament that was ended early. */
export function Recount({ head }: { head: Head }) {
  const counts = head.counts === false;
  return (
    <Action
      confirm={counts ? t.countsHint : t.countsNotHint}
      run={() => post(`/api/tournament/${head.id}/terminate`, { counts })}
    >
      {counts ? t.makeCount : t.makeVoid}
    </Action>
  );
}
