import { texts } from "../i18n/texts";
import { useTitle } from "../shell/navigation";
import { rules as startRules, t as starts } from "../starts/text";
import { systemName, systems, useSystem } from "../systems";

const t = texts({
  title: ["How it is played", "Comment on joue"],
  games: ["In every game", "Dans chaque partie"],
  board: ["At the board", "Devant l’échiquier"],
});

const games = texts({
  firstMove: [
    "Each side has a countdown for its first move. Whoever lets it run out loses, and is paused. The clocks start once both have moved.",
    "Chaque camp dispose d’un compte à rebours pour son premier coup. Qui le laisse s’écouler perd la partie et passe en pause. Les pendules démarrent une fois que les deux ont joué.",
  ],
  clock: [
    "The server’s clock is the only one that counts. It gives back some of the time that a move spends on the network, and charges nobody for time when it was down. Running out of time loses, unless the opponent has too little material to mate.",
    "Seule la pendule du serveur fait foi. Elle rend une partie du temps qu’un coup passe sur le réseau, et ne décompte à personne une panne du serveur. Dépasser son temps fait perdre, sauf si l’adversaire n’a plus de quoi mater.",
  ],
  draws: [
    "Threefold repetition, fifty moves with no capture or pawn move, and material with which nobody can mate all end the game by themselves.",
    "La triple répétition, cinquante coups sans prise ni coup de pion, et un matériel qui ne permet plus aucun mat terminent la partie d’eux-mêmes.",
  ],
  armageddon: [
    "In Armageddon, White has more time (usually 5 minutes to 4) and must win: any draw is Black’s win. The increment starts at move 61. These games are not rated.",
    "En Armageddon, les Blancs ont plus de temps (d’ordinaire 5 minutes contre 4) et doivent gagner : toute nulle est une victoire des Noirs. L’incrément commence au 61e coup. Ces parties ne sont pas classées.",
  ],
});

const board = texts({
  move: [
    "Drag a piece, tap it and then its square, or type the move. A move made on the opponent’s turn is a premove: it is played at once if it is legal, and promotes to a queen.",
    "Faites glisser une pièce, touchez-la puis sa case d’arrivée, ou saisissez le coup. Un coup donné pendant le tour adverse est un précoup : il est joué aussitôt s’il est légal, et promeut en dame.",
  ],
  keys: [
    "The left and right arrows, Home and End go through the moves. With a screen reader, pairings and moves are announced, and a dot typed as a move reads the clocks and the position.",
    "Les flèches gauche et droite, Début et Fin parcourent les coups. Avec un lecteur d’écran, les appariements et les coups sont annoncés, et un point saisi à la place d’un coup lit les pendules et la position.",
  ],
});

export default function RulesPage() {
  useTitle(t.title);
  return (
    <div class="stack narrow">
      <h1>{t.title}</h1>
      <Topic title={t.games} paragraphs={games} />
      <Topic title={starts.terms} paragraphs={startRules} />
      {Object.keys(systems).map((name) => (
        <SystemRules key={name} name={name} />
      ))}
      <Topic title={t.board} paragraphs={board} />
    </div>
  );
}

function Topic({ title, paragraphs }: { title: string; paragraphs: Record<string, string> }) {
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {Object.entries(paragraphs).map(([key, text]) => (
        <p key={key}>{text}</p>
      ))}
    </section>
  );
}

function SystemRules({ name }: { name: string }) {
  const system = useSystem(name);
  return (
    <section class="card stack">
      <h2>{systemName(name)}</h2>
      {system && <system.Rules />}
    </section>
  );
}
