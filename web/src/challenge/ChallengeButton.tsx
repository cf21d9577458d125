import { useState } from "preact/hooks";
import { askToSignIn } from "../account/SignIn";
import { sides } from "../board/speech";
import { texts } from "../i18n/texts";
import type { AnyChallenge } from "../net/contract";
import { post } from "../net/http";
import { navigate } from "../shell/navigation";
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
  byLink: ["Challenge by link", "Défier par un lien"],
  makeLink: ["Make the link", "Créer le lien"],
  send: ["Send the challenge", "Lancer le défi"],
});

/** With no `name`, it makes a link that challenges whoever opens it. */
export function ChallengeButton({ name }: { name?: string }) {
  const [isOpen, setOpen] = useState(false);
  async function send({ minutes, theirMinutes, color, ...fields }: Values) {
    const terms = {
      "clock.limit": Math.round(Number(minutes) * 60),
      "opponentClock.limit": theirMinutes && Math.round(Number(theirMinutes) * 60),
      ...fields,
    };
    if (name) await post(`/api/challenge/${name}`, { ...terms, color });
    else {
      const { id } = await post<AnyChallenge>("/api/challenge/open", terms);
      await post(`/api/challenge/${id}/accept`, { color });
      navigate(`/challenge/${id}`);
    }
    setOpen(false);
  }

  return (
    <>
      <button type="button" class={name && "primary"} onClick={() => askToSignIn().then(setOpen)}>
        {name ? t.challenge : t.byLink}
      </button>
      {isOpen && (
        <Dialog title={name ? t.title({ name }) : t.byLink} onClose={() => setOpen(false)}>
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
            <OddsAndRating allowsOdds={Boolean(name)} />
            <button type="submit" class="primary">
              {name ? t.send : t.makeLink}
            </button>
          </Form>
        </Dialog>
      )}
    </>
  );
}

/** Only a game on equal clocks, from a start that nobody chose, can be rated. */
function OddsAndRating({ allowsOdds }: { allowsOdds: boolean }) {
  const entered = useEntered();
  const clock = { type: "number", min: 0, max: 180, placeholder: t.same } as const;
  const hasOdds = (entered.theirMinutes ?? entered["opponentClock.increment"]) !== undefined;
  return (
    <>
      {allowsOdds && (
        <details>
          <summary>{t.odds}</summary>
          <div class="fields">
            <Field name="theirMinutes" label={t.theirMinutes} step="any" {...clock} />
            <Field name="opponentClock.increment" label={t.theirIncrement} {...clock} />
          </div>
        </details>
      )}
      {!hasOdds && !isUnratable(entered) && <Check name="rated" label={t.rated} />}
    </>
  );
}
