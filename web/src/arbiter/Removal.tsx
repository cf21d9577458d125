import type { Person } from "../net/contract";
import { post } from "../net/http";
import { Field, Form, Select, type Values } from "../ui/Form";
import { fullName } from "./fixture";
import { t } from "./text";

interface Props {
  tournament: string;
  players: Person[];
  /** Told as the request leaves, and again if it is refused. */
  onBusy?: (isBusy: boolean) => void;
  onDone: () => void;
}

/** Puts one of `players` out for good. */
export function Removal({ tournament, players, onBusy, onDone }: Props) {
  const present = players.filter((player) => !player.removed);
  async function remove({ name = present[0]?.name, reason }: Values) {
    onBusy?.(true);
    try {
      await post(`/api/tournament/${tournament}/player/${name}/remove`, { reason });
    } catch (refusal) {
      onBusy?.(false);
      throw refusal;
    }
    onDone();
  }
  if (present.length === 0) return null;
  return (
    <details>
      <summary>{t.removal}</summary>
      <Form submit={remove}>
        <p class="soft">{t.removalHint}</p>
        {players.length > 1 && (
          <Select
            name="name"
            label={t.player}
            options={present.map((p) => [p.name, fullName(p)])}
          />
        )}
        <Reason />
        <button type="submit">{t.remove}</button>
      </Form>
    </details>
  );
}

export function Reason() {
  return <Field name="reason" label={t.reason} required maxLength={500} autocomplete="off" />;
}
