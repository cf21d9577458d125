/** Sounds for everyone, and words for screen readers, as a game goes on. */

import { useEffect, useRef } from "preact/hooks";
import { sayMove, sides } from "../board/speech";
import type { Step } from "../board/steps";
import type { Color } from "../net/contract";
import { useFrames } from "../net/hooks";
import { announce, notify } from "../shell/notices";
import { play } from "../shell/sounds";
import { initialOf, lowTimeMs, turnAfter } from "./clock";
import type { LiveGame } from "./LiveGame";
import { verdict } from "./Result";
import { howItEnded, t } from "./text";

export function useCommentary(game: LiveGame, steps: Step[], mine: Color | undefined): void {
  const state = game.state.value;
  const ply = steps.length - 1;
  const heard = useRef({ ply, isInPlay: game.isInPlay, lowTime: false }).current;

  useEffect(() => {
    const san = steps[ply]?.san;
    if (state && san && ply > heard.ply) {
      play(/[+#]/.test(san) ? "check" : san.includes("x") ? "capture" : "move");
      announce(`${sides[turnAfter(ply - 1, state)]}: ${sayMove(san)}`);
    }
    if (state && heard.isInPlay && !game.isInPlay) {
      play(mine && state.winner === mine ? "win" : "end");
      announce(`${verdict(state, mine)}. ${howItEnded(state)}`);
    }
    Object.assign(heard, { ply, isInPlay: game.isInPlay });
  }, [ply, game.isInPlay]);

  useEffect(() => {
    if (!state || !mine || game.running !== mine || heard.lowTime) return;
    const warn = () => {
      heard.lowTime = true;
      play("lowTime");
      announce(t.lowTime);
    };
    const timer = setTimeout(warn, game.remainingMs(mine) - lowTimeMs(initialOf(state, mine)));
    return () => clearTimeout(timer);
  }, [state, game.running]);

  useFrames("berserk", (frame) => {
    if (frame.game !== game.id || !state) return;
    play("berserk");
    announce(t.berserked({ name: state[frame.color].name }));
  });

  useFrames("drawDecline", ({ game: id, color }) => {
    if (id !== game.id || !state || !mine || color === mine) return;
    notify(t.drawDeclined({ name: state[color].name }));
  });
  useFrames("takebackOffer", ({ game: id, color }) => {
    if (id !== game.id || !state || !mine || color === mine) return;
    play("notice");
    announce(t.asksTakeback({ name: state[color].name }));
  });
  useFrames("takebackDecline", ({ game: id, color }) => {
    if (id !== game.id || !mine || state?.takebackOffer !== mine || color === mine) return;
    notify(t.takebackDeclined({ name: state[color].name }));
  });
  useFrames("takeback", (frame) => frame.game === game.id && notify(t.takenBack));
  useFrames("drawOffer", (frame) => {
    if (frame.game !== game.id || !state || frame.color === mine) return;
    play("notice");
    announce(t.offersDraw({ name: state[frame.color].name }));
  });
}
