import "./fixtures.css";
import { useState } from "preact/hooks";
import { timeControl } from "../i18n/format";
import type { Fixture } from "../net/contract";
import { Diagram } from "../starts/Diagram";
import type { Tournament } from "../tournament/useTournament";
import { PlayerName } from "../ui/PlayerName";
import { ResultDialog } from "./ResultDialog";
import { notation, t } from "./text";

interface Props {
  tournament: Tournament;
  fixtures: Fixture[];
}

/** Games with their colours, clocks and results, which the organiser can enter or correct. */
export function FixtureList({ tournament, fixtures }: Props) {
  const [slot, setSlot] = useState<string>();
  const chosen = fixtures.find((fixture) => fixture.slot === slot);
  const fen = fixtures.find(({ result, gameId }) => !result && !gameId)?.initialFen;
  return (
    <>
      <ul class="list fixtures">
        {fixtures.map((fixture) => {
          const { result, gameId, white, black } = fixture;
          const action = result ? t.correct : t.enter;
          return (
            <li key={fixture.slot} class="row">
              <div class="against">
                {(["white", "black"] as const).map((color) => (
                  <span key={color}>
                    <span class={`side ${color}`} role="img" aria-label={t[color]} />
                    <PlayerName
                      player={{
                        ...fixture[color],
                        name: fixture[color].displayName ?? fixture[color].name,
                      }}
                    />
                  </span>
                ))}
                <small>{remarks(fixture)}</small>
              </div>
              {result && <b>{notation(result)}</b>}
              {gameId && <a href={`/game/${gameId}`}>{result ? t.review : t.watch}</a>}
              {tournament.isOrganiser && (
                <button
                  type="button"
                  aria-label={t.forGame({ action, white: white.name, black: black.name })}
                  onClick={() => setSlot(fixture.slot)}
                >
                  {action}
                </button>
              )}
            </li>
          );
        })}
      </ul>
      {fen && <Diagram position={{ fen }} />}
      {chosen && (
        <ResultDialog
          tournament={tournament.head.id}
          fixture={chosen}
          onClose={() => setSlot(undefined)}
        />
      )}
    </>
  );
}

function remarks({ clock, colorsByLot, ruled, gameId, result, winner }: Fixture): string {
  const control = `${clock.blackInitial === undefined ? "" : "Armageddon "}${timeControl(clock)}`;
  const drawToBlack = result === "1/2-1/2" && winner && t.drawToBlack;
  const all = [control, colorsByLot && t.byLot, drawToBlack, ruled && gameId && t.ruled];
  return all.filter(Boolean).join(" · ");
}
