import { post } from "../net/http";
import { Dialog } from "../ui/Dialog";
import { Field, Form, type Values } from "../ui/Form";
import type { Fixture } from "./fixture";
import { notation, t } from "./text";

interface Props {
  tournament: string;
  fixture: Fixture;
  onClose: () => void;
}

/** Enters a board's result, adjudicates its game, or corrects it. */
export function ResultDialog({ tournament, fixture, onClose }: Props) {
  const white = fixture.white.displayName ?? fixture.white.name;
  const black = fixture.black.displayName ?? fixture.black.name;
  const results = {
    "1-0": t.wins({ name: white }),
    "1/2-1/2": t.draw,
    "0-1": t.wins({ name: black }),
    "1-0F": t.absent({ name: black }),
    "0-1F": t.absent({ name: white }),
    "0-0F": t.bothAbsent,
  };
  const rule = (values: Values) =>
    post(`/api/tournament/${tournament}/result`, { slot: fixture.slot, ...values }).then(onClose);
  return (
    <Dialog title={`${white} – ${black}`} onClose={onClose}>
      <Form submit={rule}>
        <fieldset class="results">
          <legend class="eyebrow">{t.enter}</legend>
          {Object.entries(results).map(([result, meaning]) => (
            <label key={result} class="check">
              <input type="radio" name="result" value={result} required />
              <b>{notation(result)}</b> {meaning}
            </label>
          ))}
        </fieldset>
        {(fixture.result || fixture.gameId) && (
          <Field name="reason" label={t.reason} required maxLength={500} />
        )}
        <button type="submit" class="primary">
          {t.save}
        </button>
      </Form>
    </Dialog>
  );
}
