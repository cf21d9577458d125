import "./fixtures.css";
import { isMe, isTrusted } from "../account/session";
import { explain } from "../i18n/errors";
import type { Fixture } from "../net/contract";
import { post } from "../net/http";
import { notify } from "../shell/notices";
import { Dialog } from "../ui/Dialog";
import { Field, Form, Select, type Values } from "../ui/Form";
import { fullName } from "./fixture";
import { InHall } from "./InHall";
import { Reason, Removal } from "./Removal";
import { notation, t } from "./text";

interface Props {
  tournament: string;
  /** An arena's game has no slot, and so no forfeits. */
  fixture: Pick<Fixture, "white" | "black" | "status" | "gameId" | "result"> & { slot?: string };
  /** The result that is ticked at first. */
  proposed?: string;
  inHall?: boolean;
  onClose: () => void;
}

/** The arbiter's powers over one game: its result, its clocks and its players. */
export function ResultDialog({ tournament, fixture, proposed, inHall, onClose }: Props) {
  const { slot, gameId, status } = fixture;
  const [white, black] = [fullName(fixture.white), fullName(fixture.black)];
  const results = {
    "1-0": t.wins({ name: white }),
    "1/2-1/2": t.draw,
    "0-1": t.wins({ name: black }),
    ...(slot && {
      "1-0F": t.absent({ name: black }),
      "0-1F": t.absent({ name: white }),
      "0-0F": t.bothAbsent,
    }),
  };
  const api = `/api/tournament/${tournament}`;
  function done() {
    notify(t.recorded);
    onClose();
  }
  const rule = (values: Values) =>
    post(`${api}/result`, { ...(slot ? { slot } : { game: gameId }), ...values }).then(done);
  const addTime = (values: Values) =>
    post(`${api}/add-time`, { game: gameId, ...values }).then(done);
  const legend = { waiting: t.enter, playing: t.adjudicate, over: t.correctResult }[status];
  const isOwn = isMe(fixture.white.name) || isMe(fixture.black.name);
  if (isOwn && !isTrusted() && (gameId || fixture.result)) {
    return (
      <Dialog title={`${white} – ${black}`} onClose={onClose}>
        <p>{explain({ code: "ownGame" })}</p>
      </Dialog>
    );
  }
  return (
    <Dialog title={`${white} – ${black}`} onClose={onClose}>
      {gameId && !isTrusted() && (
        <p class="note">{status === "playing" ? t.unrates : t.standingsOnly}</p>
      )}
      <Form submit={rule}>
        <fieldset class="results">
          <legend class="eyebrow">{legend}</legend>
          {Object.entries(results).map(([result, meaning]) => (
            <label key={result} class="check">
              <input
                type="radio"
                name="result"
                value={result}
                defaultChecked={result === (proposed ?? fixture.result)}
                required
              />
              <b>{notation(result)}</b> {meaning}
            </label>
          ))}
        </fieldset>
        {(fixture.result || gameId) && <Reason />}
        <button type="submit" class="primary">
          {t.save}
        </button>
      </Form>
      {inHall && slot && fixture.result && (
        <InHall tournament={tournament} slot={slot} onDone={done} />
      )}
      {status === "playing" && (
        <details>
          <summary>{t.addTime}</summary>
          <Form submit={addTime} initial={{ seconds: 120 }}>
            <div class="fields">
              <Select
                name="color"
                label={t.toWhom}
                options={[
                  ["white", white],
                  ["black", black],
                ]}
              />
              <Field name="seconds" type="number" label={t.seconds} min={1} max={10800} required />
            </div>
            <Reason />
            <button type="submit">{t.addTime}</button>
          </Form>
        </details>
      )}
      <Removal tournament={tournament} players={[fixture.white, fixture.black]} onDone={done} />
    </Dialog>
  );
}
