import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { sides } from "../board/speech";
import { texts } from "../i18n/texts";
import { post } from "../net/http";
import { isUnratable, StartFields } from "../starts/Fields";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Form, Select, useEntered, type Values } from "../ui/Form";

const t = texts({
  challenge: ["Challenge", "Défier"],
  title: ["Challenge {name}", "Défier {name}"],
  minutes: ["Minutes each", "Minutes par joueur"],
  increment: ["Increment (seconds)", "Incrément (secondes)"],
  color: ["Your colour", "Votre couleur"],
  random: ["By lot", "Au hasard"],
  rated: ["Rated", "Partie classée"],
  odds: ["Give or take time odds", "Donner ou recevoir un handicap de temps"],
  theirMinutes: ["Opponent’s minutes", "Minutes de l’adversaire"],
  theirIncrement: ["Opponent’s increment", "Incrément de l’adversaire"],
  same: ["As yours", "Comme vous"],
  send: ["Send the challenge", "Lancer le défi"],
});

export function ChallengeButton({ name }: { name: string }) {
  const [isOpen, setOpen] = useState(false);
  async function send({ minutes, theirMinutes, ...terms }: Values) {
    await post(`/api/challenge/${name}`, {
      "clock.limit": Math.round(Number(minutes) * 60),
      "opponentClock.limit": theirMinutes && Math.round(Number(theirMinutes) * 60),
      ...terms,
    });
    setOpen(false);
  }
  return (
    <>
      <button type="button" class="primary" onClick={() => askToSignIn().then(setOpen)}>
        {t.challenge}
      </button>
      {isOpen && (
        <Dialog title={t.title({ name })} onClose={() => setOpen(false)}>
          <Form submit={send} initial={{ minutes: 5, "clock.increment": 3 }}>
            <div class="fields">
              <Field
                name="minutes"
                type="number"
                label={t.minutes}
                min={0}
                max={180}
                step="any"
                required
              />
              <Field
                name="clock.increment"
                type="number"
                label={t.increment}
                min={0}
                max={180}
                required
              />
            </div>
            <Select
              name="color"
              label={t.color}
              options={[["random", t.random], ...Object.entries(sides)]}
            />
            <StartFields name="fen" />
            <OddsAndRating />
            <button type="submit" class="primary">
              {t.send}
            </button>
          </Form>
        </Dialog>
      )}
    </>
  );
}

/** Only a game on equal clocks, from a start that nobody chose, can be rated. */
function OddsAndRating() {
  const entered = useEntered();
  const clock = { type: "number", min: 0, max: 180, placeholder: t.same } as const;
  const hasOdds = (entered.theirMinutes ?? entered["opponentClock.increment"]) !== undefined;
  return (
    <>
      <details>
        <summary>{t.odds}</summary>
        <div class="fields">
          <Field name="theirMinutes" label={t.theirMinutes} step="any" {...clock} />
          <Field name="opponentClock.increment" label={t.theirIncrement} {...clock} />
        </div>
      </details>
      {!hasOdds && !isUnratable(entered) && <Check name="rated" label={t.rated} />}
    </>
  );
}
