import "./ratings.css";
import "../systems/rounds/print.css";
import { useState } from "preact/hooks";
import { account } from "../account/session";
import { signed, speeds } from "../i18n/format";
import { word } from "../i18n/texts";
import type { ListedRating, RatingList } from "../net/contract";
import { useGet } from "../net/hooks";
import { sources } from "../roster/text";
import { useTitle } from "../shell/navigation";
import { Pending } from "../ui/Empty";
import { Form, Select } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { t } from "./text";

/** A link may name a `team`. */
export default function RatingsPage() {
  const team = new URLSearchParams(location.search).get("team");
  const ofTeam = useGet<{ name: string }>(
    team ? `/api/team/${encodeURIComponent(team)}` : undefined,
  );
  const lists: [string, string][] = [
    ["nb=200", t.site],
    ["bots=true", t.bots],
  ];
  if (account.value) lists.splice(1, 0, ["roster=true", t.roster]);
  if (team) lists.unshift([`team=${encodeURIComponent(team)}`, ofTeam.data?.name ?? team]);
  const [speed, setSpeed] = useState("rapid");
  const [whose, setWhose] = useState(lists[0]?.[0]);
  const path = `/api/ratings/${speed}?${whose}`;
  const { data, error } = useGet<RatingList>(path);
  useTitle(t.title);
  return (
    <div class="stack narrow">
      <div class="spread">
        <h1>{t.title}</h1>
        <div class="row on-screen">
          <a class="button" href={`${path}&format=csv`} download>
            <Icon name="download" /> CSV
          </a>
          <button type="button" onClick={() => print()}>
            {t.print}
          </button>
        </div>
      </div>
      <Form class="fields on-screen" initial={{ speed }} submit={() => {}}>
        <Select name="speed" label={t.speed} options={Object.entries(speeds)} onChange={setSpeed} />
        <Select name="whose" label={t.whose} options={lists} onChange={setWhose} />
      </Form>
      <section class="card stack">
        <h2>
          {word(speeds, speed)} · {lists.find(([query]) => query === whose)?.[1]}
        </h2>
        {data ? <Table players={data.players} /> : <Pending error={error} />}
      </section>
    </div>
  );
}

function Table({ players }: { players: ListedRating[] }) {
  if (players.length === 0) return <p class="soft">{t.nobody}</p>;
  return (
    <table>
      <thead>
        <tr>
          <th class="number">#</th>
          <th>{t.player}</th>
          <th class="number">{t.rating}</th>
          <th>{t.source}</th>
          <th class="number wide-only">{t.games}</th>
          <th class="number wide-only">{t.progress}</th>
        </tr>
      </thead>
      <tbody>
        {players.map((line) => (
          <tr key={line.username}>
            <td class="number soft">{line.rank}</td>
            <th scope="row">
              <a class="plain two-lines" href={`/@/${line.username}`}>
                <b>{line.displayName ?? line.username}</b>
              </a>
            </th>
            <td class="number">
              <b>{line.rating ?? "–"}</b>
              {line.provisional && "?"}
            </td>
            <td>
              <small>{word(sources, line.source)}</small>
            </td>
            <td class="number wide-only">{line.games}</td>
            <td class={`number wide-only ${line.progress < 0 ? "bad" : "good"}`}>
              {line.progress ? signed(line.progress) : ""}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
