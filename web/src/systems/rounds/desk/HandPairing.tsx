import { useState } from "preact/hooks";
import { fullName } from "../../../arbiter/fixture";
import { Reason } from "../../../arbiter/Removal";
import type { Crosstable, CrosstableLine } from "../../../net/contract";
import { post, Refusal } from "../../../net/http";
import type { Head } from "../../../net/types";
import { Dialog } from "../../../ui/Dialog";
import { Pending } from "../../../ui/Empty";
import { Check, Form, type Values } from "../../../ui/Form";
import { useDocument } from "../documents";
import { halves } from "../notation";
import { show } from "../view";
import { t } from "./text";

interface Props {
  head: Head;
  onClose: () => void;
}

export function HandPairing({ head, warning, onClose }: Props & { warning?: string }) {
  const { data, error } = useDocument<Crosstable>(head, "crosstable");
  const round = (head.round ?? 0) + 1;
  const isFree = (line: CrosstableLine) =>
    !(line.removed || line.withdraw || line.unpaid || line.byes?.includes(round));
  return (
    <Dialog title={t.byHand} onClose={onClose}>
      <p class="soft">{t.byHandHint}</p>
      {warning && <p class="note">{warning}</p>}
      {data ? (
        <Seating head={head} round={round} free={data.players.filter(isFree)} onClose={onClose} />
      ) : (
        <Pending error={error} />
      )}
    </Dialog>
  );
}

/** Starts in the order of the standings. Choosing a seated player swaps the two seats. */
function Seating({
  head,
  round,
  free,
  onClose,
}: Props & { round: number; free: CrosstableLine[] }) {
  const [seats, setSeats] = useState(() =>
    free.slice(0, free.length - (free.length % 2)).map((line) => line.name),
  );
  const standing = free.filter((line) => !seats.includes(line.name));
  const seat = (at: number, name: string) =>
    setSeats(
      seats.map((old, i) => (i === at ? name : name && old === name ? seats[at] : old) ?? ""),
    );

  async function submit(values: Values) {
    const boards = seats.flatMap((white, i) => (i % 2 ? [] : [[white, seats[i + 1]]]));
    if (boards.some(([white, black]) => !white !== !black)) throw new Refusal(t.halfBoard);
    await post(`/api/tournament/${head.id}/pairings`, {
      pairs: boards.filter(([white]) => white).map((board) => board.join(" ")),
      byes: standing.map((line) => line.name).filter((name) => values[`bye ${name}`]),
      reason: values.reason,
      round,
    });
    show(undefined);
    onClose();
  }

  const allByes = Object.fromEntries(free.map((line) => [`bye ${line.name}`, true]));
  return (
    <Form submit={submit} initial={allByes}>
      <div class="seating">
        {seats.map((name, at) => (
          <label key={at} class="field">
            <span>{(at % 2 ? t.blackAt : t.whiteAt)({ n: Math.floor(at / 2) + 1 })}</span>
            <select value={name} onChange={(event) => seat(at, event.currentTarget.value)}>
              <option value="">{t.nobody}</option>
              {free.map((line) => (
                <option key={line.name} value={line.name}>
                  {fullName(line)} ({halves(line.score)})
                </option>
              ))}
            </select>
          </label>
        ))}
      </div>
      {standing.map((line) => (
        <Check
          key={line.name}
          name={`bye ${line.name}`}
          label={t.byeFor({ name: fullName(line) })}
        />
      ))}
      <Reason />
      <button type="submit" class="primary">
        {t.pairRound({ n: round })}
      </button>
    </Form>
  );
}
