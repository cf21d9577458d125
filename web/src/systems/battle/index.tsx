import "./battle.css";
import { Badge } from "../../teams/Badge";
import { type Column, Standings } from "../../tournament/Standings";
import type { Tournament } from "../../tournament/useTournament";
import type { System } from "..";
import arena from "../arena";
import { side, sides } from "./battle";
import { Entry } from "./Entry";
import { Lineup, request } from "./Lineup";
import { TeamPodium } from "./TeamPodium";
import { TeamStandings } from "./TeamStandings";
import { rules, t } from "./text";

/** As many lines as a projector has room for. A team takes two. */
const PROJECTED_LINES = 10;

function teamColumn({ head }: Tournament): Column {
  return { heading: t.team, cell: ({ team }) => team && <Badge {...side(head, team)} /> };
}

function Body({ tournament }: { tournament: Tournament }) {
  return (
    <div class="stack battle">
      <TeamStandings tournament={tournament} />
      <arena.Body tournament={tournament} columns={[teamColumn(tournament)]} />
    </div>
  );
}

function Projected({ tournament }: { tournament: Tournament }) {
  const { head, standing } = tournament;
  const teams = Math.min(sides(head).length, PROJECTED_LINES / 2 + 1);
  const players = standing?.players.slice(0, Math.max(0, PROJECTED_LINES - 2 * teams - 1)) ?? [];
  return (
    <>
      <TeamStandings tournament={tournament} most={teams} />
      {players.length > 0 && (
        <Standings
          tournament={{ ...tournament, standing: { page: 1, players } }}
          columns={[teamColumn(tournament)]}
          still
        />
      )}
    </>
  );
}

export default {
  Body,
  Entry,
  Projected,
  Podium: TeamPodium,
  Fields: ({ started }) => (
    <>
      <Lineup />
      <arena.Fields started={started} />
    </>
  ),
  Rules: () => Object.entries(rules).map(([key, text]) => <p key={key}>{text}</p>),
  facts: (head) => [
    t.teamCount({ n: sides(head).length }),
    t.counted({ n: head.teamBattle?.nbLeaders ?? 0 }),
    ...arena.facts(head),
  ],
  presets: arena.presets.map(({ label, values }) => ({
    label,
    values: { ...values, nbLeaders: 5 },
  })),
  values: (details) => ({
    ...arena.values(details),
    teams: JSON.stringify(sides(details)),
    nbLeaders: details.teamBattle?.nbLeaders,
  }),
  request,
  hasTeams: true,
} satisfies System;
