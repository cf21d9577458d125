import "./trophies.css";
import "../systems/rounds/print.css";
import { fullName } from "../arbiter/fixture";
import { texts } from "../i18n/texts";
import type { Trophies, Trophy } from "../net/contract";
import { useGet } from "../net/hooks";
import { useTitle } from "../shell/navigation";
import { t as shared } from "../tournament/text";
import { Empty, Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";

const t = texts({
  title: ["Trophies", "Trophées"],
  none: [
    "No name is engraved yet. Give a tournament a trophy, and its champion will be here.",
    "Aucun nom n’est encore gravé. Dotez un tournoi d’un trophée, et son champion figurera ici.",
  ],
  keeper: ["Awarded by {name}", "Décerné par {name}"],
  print: ["Print", "Imprimer"],
});

export default function TrophiesPage() {
  const { data, error } = useGet<Trophies>("/api/trophies");
  useTitle(t.title);
  if (!data) return <Pending error={error} />;
  if (data.trophies.length === 0) {
    return (
      <Empty title={t.title}>
        <p class="soft">{t.none}</p>
      </Empty>
    );
  }
  return (
    <div class="stack narrow trophies">
      <div class="spread">
        <h1>{t.title}</h1>
        <button type="button" class="on-screen" onClick={() => print()}>
          {t.print}
        </button>
      </div>
      {data.trophies.map((trophy) => (
        <Plaque key={`${trophy.keeper} ${trophy.name}`} trophy={trophy} />
      ))}
    </div>
  );
}

function Plaque({ trophy: { name, keeper, champions } }: { trophy: Trophy }) {
  return (
    <section class="card stack plaque">
      <header>
        <Icon name="trophy" />
        <h2>{name}</h2>
        {keeper && <p class="soft">{t.keeper({ name: keeper })}</p>}
      </header>
      <ol class="list">
        {champions.map(({ year, tournament, ...champion }) => (
          <li key={`${tournament.id} ${champion.id}`}>
            <a
              class="plain"
              href={`/${tournament.series ? "series" : "tournament"}/${tournament.id}`}
            >
              <span class="year">{year}</span> <b>{fullName(champion)}</b>{" "}
              <small>
                {tournament.fullName} · {shared.players({ n: tournament.nbPlayers })}
                {champion.byLot && ` · ${shared.byLot}`}
              </small>
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}
