import { post } from "../net/http";
import { Field, Form, Select, type Values } from "../ui/Form";
import { fullName, type Person } from "./fixture";
import { t } from "./text";

interface Props {
  tournament: string;
  players: Person[];
  onDone: () => void;
}

/** Puts one of `players` out for good. */
export function Removal({ tournament, players, onDone }: Props) {
  const present = players.filter((player) => !player.removed);
  const remove = ({ name = present[0]?.name, reason }: Values) =>
    post(`/api/tournament/${tournament}/player/${name}/remove`, { reason }).then(onDone);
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
