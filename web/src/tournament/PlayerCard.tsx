import { useState } from "preact/hooks";
import { DisqualifyButton } from "../arbiter/DisqualifyButton";
import { Removal } from "../arbiter/Removal";
import { sides } from "../board/speech";
import { reasons } from "../game/text";
import { number } from "../i18n/format";
import { word } from "../i18n/texts";
import type { Pairing, PlayerPage } from "../net/contract";
import { useGet, useThrottled } from "../net/hooks";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Empty";
import { Icon } from "../ui/Icon";
import { PlayerName } from "../ui/PlayerName";
import { t } from "./text";
import type { Tournament } from "./useTournament";

interface Props {
  tournament: Tournament;
  name: string;
  onClose: () => void;
}

/** One player's games, each with what it scored and why. */
export function PlayerCard({ tournament: { head, isOrganiser }, name, onClose }: Props) {
  const path = `/api/tournament/${head.id}/player/${name}`;
  const version = useThrottled(`${head.nbGames} ${head.nbPlaying} ${head.nbRulings}`, 5000);
  // A removal is a ruling too, but leaves no card to load again.
  const [held, setHeld] = useState<string>();
  const { data, error } = useGet<PlayerPage>(path, [held ?? version]);
  return (
    <Dialog title={<PlayerName player={data?.player ?? { name }} />} onClose={onClose}>
      {data ? (
        <>
          <dl class="figures">
            <Figure label={t.rank} value={data.player.rank} />
            <Figure label={t.points} value={number(data.player.score)} />
            <Figure label={t.performance} value={data.player.performance} />
          </dl>
          {data.pairings.length === 0 && <p class="soft">{t.noGames}</p>}
          <ul class="list pairings">
            {data.pairings.map((pairing) => (
              <PairingLine key={pairing.id} pairing={pairing} />
            ))}
          </ul>
        </>
      ) : (
        <Pending error={error} />
      )}
      <div class="row">
        <a class="button" href={`/@/${name}`}>
          {t.profile}
        </a>
        {isOrganiser && head.nbGames + head.nbRulings > 0 && (
          <DisqualifyButton name={name} tournament={head.id} onDone={onClose} />
        )}
      </div>
      {isOrganiser && (
        <Removal
          tournament={head.id}
          players={[{ name }]}
          onBusy={(isBusy) => setHeld(isBusy ? version : undefined)}
          onDone={onClose}
        />
      )}
    </Dialog>
  );
}

function Figure({ label, value }: { label: string; value?: string | number }) {
  return value === undefined ? null : (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function PairingLine({ pairing }: { pairing: Pairing }) {
  const { status, counted, win, points } = pairing;
  const isOver = status !== "started";
  const why = !isOver
    ? t.playing
    : counted === false
      ? t.notCounted
      : word(reasons, pairing.reason);
  const result = points !== undefined ? number(points) : win === undefined ? "½" : Number(win);
  return (
    <li>
      <a class="plain spread" href={`/game/${pairing.id}`}>
        <span class={`side ${pairing.color}`} role="img" aria-label={sides[pairing.color]} />
        <span class="against">
          <PlayerName player={pairing.op} />
          <small>{why}</small>
        </span>
        {pairing.berserk && <Icon name="berserk" label="Berserk" />}
        {isOver && counted !== false && (
          <b class={win ? "good" : win === false ? "bad" : ""}>{result}</b>
        )}
      </a>
    </li>
  );
}
