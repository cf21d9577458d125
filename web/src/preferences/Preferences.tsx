/** What this browser remembers of how its reader likes to play. Each choice holds at once. */
import "./preferences.css";
import type { Signal } from "@preact/signals";
import { Board } from "../board/Board";
import { START } from "../board/steps";
import { texts } from "../i18n/texts";
import { askToNotify, canNotify, isNotifying } from "../shell/attention";
import { notify } from "../shell/notices";
import * as chosen from "../shell/preferences";
import { Dialog } from "../ui/Dialog";
import { Check, Form, Select } from "../ui/Form";

const t = texts({
  board: ["Board", "Échiquier"],
  pieces: ["Pieces", "Pièces"],
  promotion: ["A premove promotes to", "Un coup anticipé promeut en"],
  confirm: ["Confirm each move", "Confirmer chaque coup"],
  chat: ["Chat at the board", "Discussion pendant les parties"],
  notify: ["Notifications", "Notifications"],
  notifyHint: [
    "Of starts, games and challenges, while this site is open in a tab.",
    "Des débuts, parties et défis, tant que ce site est ouvert dans un onglet.",
  ],
  cannotNotify: [
    "This browser offers none here. They need HTTPS and, on an iPhone, the site on the home screen.",
    "Ce navigateur n’en propose pas ici. Il faut HTTPS et, sur iPhone, le site sur l’écran d’accueil.",
  ],
  denied: [
    "Allow this site’s notifications in your browser’s settings.",
    "Autorisez les notifications de ce site dans les réglages du navigateur.",
  ],
  install: [
    "On a phone, choose “Add to Home Screen” in the browser’s menu to open this site as an app.",
    "Sur un téléphone, choisissez « Ajouter à l’écran d’accueil » dans le menu du navigateur pour ouvrir ce site comme une application.",
  ],
});
const boards = texts({
  wood: ["Wood", "Bois"],
  green: ["Green", "Vert"],
  blue: ["Blue", "Bleu"],
  grey: ["Grey", "Gris"],
});
const sets = texts({
  classic: ["Classic", "Classiques"],
  flat: ["Flat", "Épurées"],
  tokens: ["Tokens", "Jetons"],
  letters: ["Letters", "Lettres"],
});
const promotions = texts({
  queen: ["A queen", "Dame"],
  knight: ["A knight", "Cavalier"],
  ask: ["Ask me", "Me demander"],
});

function choice<T extends string>(name: string, kept: Signal<T>, labels: Record<T, string>) {
  const onChange = (value: string) => (kept.value = value as T);
  return { name, onChange, options: Object.entries<string>(labels) };
}

function toggle(name: string, kept: Signal<"on" | "off">) {
  const onChange = (isOn: boolean) => (kept.value = isOn ? "on" : "off");
  return { name, onChange, checked: kept.value === "on" };
}

async function setNotifications(isOn: boolean) {
  chosen.notifications.value = isOn ? "on" : "off";
  if (isOn && !(await askToNotify())) notify(t.denied);
}

export default function Preferences({ title, onClose }: { title: string; onClose: () => void }) {
  const initial = {
    board: chosen.boardColors.value,
    pieces: chosen.pieceSet.value,
    promotion: chosen.premovePromotion.value,
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submit={onClose} initial={initial}>
        <div class="sample">
          <Board step={START} orientation="white" small />
        </div>
        <div class="fields">
          <Select label={t.board} {...choice("board", chosen.boardColors, boards)} />
          <Select label={t.pieces} {...choice("pieces", chosen.pieceSet, sets)} />
        </div>
        <Select label={t.promotion} {...choice("promotion", chosen.premovePromotion, promotions)} />
        <Check label={t.confirm} {...toggle("confirm", chosen.confirmsMoves)} />
        <Check label={t.chat} {...toggle("chat", chosen.gameChat)} />
        <Check
          name="notifications"
          label={t.notify}
          hint={canNotify ? t.notifyHint : t.cannotNotify}
          disabled={!canNotify}
          checked={isNotifying()}
          onChange={setNotifications}
        />
        <small>{t.install}</small>
      </Form>
    </Dialog>
  );
}
