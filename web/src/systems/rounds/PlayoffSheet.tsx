import { fullName } from "../../arbiter/fixture";
import { word } from "../../i18n/texts";
import type { Playoff, PlayoffPart } from "../../net/contract";
import type { Tournament } from "../../tournament/useTournament";
import { Boards } from "./Boards";
import { Name } from "./Name";
import { halves, stages } from "./notation";
import { RoundStart } from "./Pairings";
import { parts, t, views } from "./text";

interface Props {
  tournament: Tournament;
  playoff: Playoff;
}

export function PlayoffSheet({ tournament, playoff }: Props) {
  const { playoffTwo, playoffThree, playoffFour } = tournament.head;
  const tied = playoff.players.length;
  const ladder = [playoffTwo, playoffThree, playoffFour][tied - 2] ?? "";
  return (
    <>
      <h2>{views.playoff}</h2>
      <div class="terms">
        <div>
          <h3 class="eyebrow">{t.tied}</h3>
          <ol>
            {playoff.players.map((player) => (
              <li key={player.name}>
                <Name person={player} rated /> {player.orderByLot && <small>{t.byLot}</small>}
              </li>
            ))}
          </ol>
        </div>
        <div>
          <h3 class="eyebrow">{t.ladder}</h3>
          <ol>
            {stages(ladder, { ofThree: tied === 3 }).map((stage, index) => (
              <li key={index}>{stage}</li>
            ))}
          </ol>
        </div>
      </div>
      {playoff.chosenByLot && <p class="note">{t.fourByLot}</p>}
      {playoff.parts.map((part, index) => (
        <PartSheet key={index} tournament={tournament} part={part} />
      ))}
      {ladder.includes("/") && <small>{t.armageddon}</small>}
    </>
  );
}

function PartSheet({ tournament, part }: { tournament: Tournament; part: PlayoffPart }) {
  const title = word(parts, part.name) ?? part.name;
  const winner = part.players.find(({ name }) => name === part.winner);
  const hasScores = part.players.some(({ score }) => score);
  const scores = part.players.map((player) => `${fullName(player)} ${halves(player.score ?? 0)}`);
  return (
    <div class="part">
      <div class="spread wrapping">
        <h3>{title}</h3>
        <span class={winner ? "chip hot" : "soft"}>
          {winner ? t.winsPart({ name: fullName(winner) }) : hasScores && scores.join(" · ")}
        </span>
      </div>
      <Boards tournament={tournament} label={title} boards={part.games} counted={t.game} />
      {tournament.head.overTheBoard && <RoundStart head={tournament.head} boards={part.games} />}
    </div>
  );
}
