import "./review.css";
import { useState } from "preact/hooks";
import { Reason } from "../arbiter/Removal";
import { notation } from "../arbiter/text";
import { number } from "../i18n/format";
import type {
  DisqualificationPreview,
  EventPreview,
  Placing,
  PlayedTournament,
} from "../net/contract";
import { useGet, useLoad } from "../net/hooks";
import { getLines, post } from "../net/http";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Form, type Values } from "../ui/Form";
import { t } from "./text";

interface Props {
  name: string;
  tournament?: string;
  undo?: boolean;
  onClose: () => void;
  onDone?: () => void;
}

/** Shows what would change before it does anything. */
export default function Disqualify({ name, tournament, onClose, onDone, undo = false }: Props) {
  const [chosen, setChosen] = useState(tournament ? [tournament] : []);
  const path = `/api/user/${name}/disqualify`;
  const tournaments = chosen.join(",");
  const { data, error } = useGet<DisqualificationPreview>(
    tournaments ? `${path}?tournaments=${tournaments}&undo=${undo}` : undefined,
  );
  async function submit({ reason }: Values) {
    await post(path, { tournaments, reason, undo });
    onClose();
    onDone?.();
  }
  const title = (undo ? t.reinstate : t.disqualify)({ name });
  return (
    <Dialog title={title} onClose={onClose}>
      {!tournament && <Events name={name} chosen={chosen} choose={setChosen} />}
      {data?.tournaments.map((each) => (
        <Changes key={each.id} preview={each} />
      ))}
      {tournaments && !data && <Pending error={error} />}
      {data && (
        <Form submit={submit}>
          {!undo && <p class="soft">{t.follows}</p>}
          <Reason />
          <button type="submit" class="primary">
            {title}
          </button>
        </Form>
      )}
    </Dialog>
  );
}

interface EventsProps {
  name: string;
  chosen: string[];
  choose: (ids: string[]) => void;
}

function Events({ name, chosen, choose }: EventsProps) {
  const path = `/api/user/${name}/tournament/played?nb=50`;
  const { data, error } = useLoad(path, getLines<PlayedTournament>);
  if (!data) return <Pending error={error} />;
  const toggle = (id: string) =>
    choose(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  return (
    <fieldset class="stack">
      <legend>{t.events}</legend>
      {data.length === 0 && <p class="soft">{t.noEvents}</p>}
      {data.map(({ tournament: { id, fullName } }) => (
        <label class="check" key={id}>
          <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />{" "}
          {fullName}
        </label>
      ))}
    </fieldset>
  );
}

function Changes({ preview }: { preview: EventPreview }) {
  const ratings = Object.entries(preview.ratings);
  return (
    <section class="stack changes">
      <h3>{preview.name}</h3>
      <details>
        <summary>{t.changes({ n: preview.games.length })}</summary>
        <ul>
          {preview.games.map(({ white, black, was, result }, place) => (
            <li key={place}>
              {white} – {black} {was && <s>{notation(was)}</s>} <b>{notation(result)}</b>
            </li>
          ))}
        </ul>
      </details>
      {preview.games.some((game) => game.gameId && !game.was) && <p class="note">{t.inPlay}</p>}
      <div class="podiums">
        <Places title={t.before} places={preview.podiumBefore} />
        <Places title={t.after} places={preview.podiumAfter} />
      </div>
      <p>
        <span class="eyebrow">{t.ratings}</span>{" "}
        {ratings.map(([name, by]) => `${name} ${by > 0 ? "+" : "−"}${Math.abs(by)}`).join(", ") ||
          t.noRatings}
      </p>
    </section>
  );
}

function Places({ title, places }: { title: string; places: Placing[] }) {
  return (
    <div>
      <p class="eyebrow">{title}</p>
      {places.map(({ name, rank, score }) => (
        <p key={name}>
          {rank}. {name} <small>{number(score)}</small>
        </p>
      ))}
    </div>
  );
}
