import { texts } from "../i18n/texts";

export const t = texts({
  title: ["Analysis: {white} – {black}", "Analyse : {white} – {black}"],
  inPlay: ["This game is still in play", "Cette partie n’est pas terminée"],
  playing: ["Finish your game first", "Terminez d’abord votre partie"],
  toGame: ["Back to the game", "Retour à la partie"],
  leaveLine: ["Back to the game’s moves", "Revenir aux coups de la partie"],
  working: ["Analysing the game…", "Analyse de la partie…"],
  done: ["The analysis is ready.", "L’analyse est prête."],
  failed: [
    "The engine could not start in this browser.",
    "Le moteur n’a pas pu démarrer dans ce navigateur.",
  ],
  graph: [
    "White’s chances, move by move. Up is good for White.",
    "Les chances des Blancs, coup par coup. Vers le haut, avantage aux Blancs.",
  ],
  accuracy: ["{n}% accuracy", "{n} % de précision"],
  counts: [
    "{inaccuracy} {inaccuracy:inaccuracy|inaccuracies}, {mistake} {mistake:mistake|mistakes}, {blunder} {blunder:blunder|blunders}",
    "{inaccuracy} {inaccuracy:imprécision|imprécisions}, {mistake} {mistake:erreur|erreurs}, {blunder} {blunder:gaffe|gaffes}",
  ],
  faults: ["Mistakes, and what was better", "Les erreurs, et ce qu’il fallait jouer"],
  inaccuracy: ["Inaccuracy.", "Imprécision."],
  mistake: ["Mistake.", "Erreur."],
  blunder: ["Blunder.", "Gaffe."],
  better: ["{move} was better.", "{move} était meilleur."],
  checkmate: ["Checkmate", "Échec et mat"],
  tryMove: ["Try a move", "Essayer un coup"],
  credit: ["By Stockfish, in your browser", "Par Stockfish, dans votre navigateur"],
});
