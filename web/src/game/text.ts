import { texts, word } from "../i18n/texts";
import type { Outcome } from "../net/types";
import { turnAfter } from "./clock";

export const t = texts({
  missing: ["No such game", "Cette partie n’existe pas"],
  versus: ["{white} – {black}", "{white} – {black}"],
  yourTurn: ["Your turn", "À vous de jouer"],
  notSent: ["Move not sent", "Coup non envoyé"],
  unsent: [
    "{move} is not sent yet, and your clock is running. Trying again…",
    "{move} n’est pas encore envoyé, et votre pendule tourne. Nouvel essai…",
  ],
  rated: ["Rated", "Classée"],
  casual: ["Casual", "Amicale"],
  moves: ["Moves", "Coups"],
  first: ["First position", "Position de départ"],
  previous: ["Previous move", "Coup précédent"],
  next: ["Next move", "Coup suivant"],
  last: ["Last move", "Dernier coup"],
  flip: ["Flip the board", "Retourner l’échiquier"],
  clockOf: ["Clock of {name}", "Pendule de {name}"],
  typeMove: ["Type a move", "Saisir un coup"],
  typeExample: ["Type a move (? for help)", "Saisir un coup (? pour l’aide)"],
  timeLeft: ["{time} left", "encore {time}"],
  typeHelp: [
    "Type a move such as Nf3 or g1f3, then Enter. A dot reads the position and the clocks.",
    "Saisissez un coup comme Cf3 ou g1f3, puis Entrée. Un point lit la position et les pendules.",
  ],
  notLegal: ["{move} is not a legal move here.", "{move} n’est pas un coup légal ici."],
  queued: [
    "{move} will be played next, if it is legal.",
    "{move} sera joué ensuite, s’il est légal.",
  ],
  yourFirstMove: ["{n} s to play your first move", "{n} s pour jouer votre premier coup"],
  theirFirstMove: ["{name} has {n} s to start", "{name} a {n} s pour commencer"],
  lowTime: ["You are short of time.", "Il vous reste peu de temps."],
  berserk: ["Berserk", "Berserk"],
  berserkHint: [
    "Give up half your time and the increment; a win is worth a point more.",
    "Cédez la moitié de votre temps et l’incrément ; une victoire vaut un point de plus.",
  ],
  berserked: ["{name} goes berserk.", "{name} passe en berserk."],
  draw: ["Draw", "Nulle"],
  offerDraw: ["Offer the draw", "Proposer la nulle"],
  drawOffered: ["You have offered a draw.", "Vous avez proposé la nulle."],
  offersDraw: ["{name} offers a draw.", "{name} propose la nulle."],
  drawDeclined: ["{name} declines the draw.", "{name} refuse la nulle."],
  takeback: ["Ask for a takeback", "Demander à reprendre le coup"],
  takebackAsked: ["You have asked for a takeback.", "Vous avez demandé à reprendre votre coup."],
  asksTakeback: ["{name} asks to take back a move.", "{name} demande à reprendre son coup."],
  takebackDeclined: ["{name} declines the takeback.", "{name} refuse la reprise du coup."],
  takenBack: ["The move is taken back.", "Le coup est repris."],
  withdraw: ["Withdraw", "Retirer"],
  confirmMove: ["Play {move}", "Jouer {move}"],
  otherMove: ["Choose another", "Changer de coup"],
  rematch: ["Rematch", "Revanche"],
  acceptRematch: ["Accept the rematch", "Accepter la revanche"],
  cancelRematch: ["Withdraw the rematch", "Retirer la revanche"],
  analyse: ["Analyse", "Analyser"],
  drawWorth: [
    "A draw now scores {n} {n:point|points}: {why}.",
    "Une nulle maintenant vaut {n} {n:point|points} : {why}.",
  ],
  drawIsBlacks: ["A draw is a win for Black.", "La nulle est une victoire des Noirs."],
  accept: ["Accept", "Accepter"],
  decline: ["Decline", "Refuser"],
  resign: ["Resign", "Abandonner"],
  reallyResign: ["Yes, resign", "Oui, j’abandonne"],
  abort: ["Abort", "Annuler la partie"],
  playOn: ["Play on", "Continuer"],
  gone: [
    "Your opponent has left. You may claim the game in {n} s.",
    "Votre adversaire est parti. Vous pourrez réclamer la partie dans {n} s.",
  ],
  goneLong: ["Your opponent has left.", "Votre adversaire est parti."],
  claimWin: ["Claim the win", "Réclamer le gain"],
  claimDraw: ["Call it a draw", "Déclarer nulle"],
  armageddon: [
    "Armageddon: White has more time and must win. Any draw is Black’s win.",
    "Armageddon : les Blancs ont plus de temps et doivent gagner. Toute nulle est une victoire des Noirs.",
  ],
  lateIncrement: [
    "{n} s {n:is|are} added from move {move}.",
    "{n} s {n:est ajoutée|sont ajoutées} à partir du coup {move}.",
  ],
  mustWin: ["must win", "doit gagner"],
  drawWins: ["a draw wins", "la nulle suffit"],
  youWon: ["You won", "Vous avez gagné"],
  youLost: ["You lost", "Vous avez perdu"],
  white: ["White wins", "Les Blancs gagnent"],
  black: ["Black wins", "Les Noirs gagnent"],
  drawn: ["Draw", "Partie nulle"],
  noResult: ["No result", "Sans résultat"],
  points: ["+{n} {n:point|points}", "+{n} {n:point|points}"],
  notCounted: [
    "This game does not count in the standings.",
    "Cette partie ne compte pas au classement.",
  ],
  rating: ["Rating {change}", "Classement {change}"],
  back: ["Back to the tournament", "Retour au tournoi"],
  home: ["New game", "Nouvelle partie"],
  watch: ["Watch:", "Regarder :"],
});

const endings = texts({
  mate: ["Checkmate", "Échec et mat"],
  resign: ["Resignation", "Abandon"],
  stalemate: ["Stalemate", "Pat"],
  outoftime: ["Out of time", "Temps écoulé"],
  noStart: ["The first move was not played in time", "Le premier coup n’a pas été joué à temps"],
  timeout: ["A player left the game", "Un joueur a quitté la partie"],
  insufficientMaterialClaim: ["No mate is possible", "Aucun mat n’est possible"],
  aborted: ["The game was called off", "La partie a été annulée"],
  unknownFinish: ["The arbiter’s ruling", "Décision de l’arbitre"],
  agreement: ["By agreement", "D’un commun accord"],
  repetition: ["Threefold repetition", "Triple répétition"],
  fiftyMoves: ["The fifty-move rule", "Règle des cinquante coups"],
  insufficientMaterial: ["No mate is possible", "Aucun mat n’est possible"],
  tooLong: ["The limit of 300 moves", "Limite des 300 coups"],
});

/** Why a game scored what it did, by the server's word for it. */
export const reasons = texts({
  win: ["win", "victoire"],
  streakWin: ["win on a streak, doubled", "victoire en série, doublée"],
  berserkWin: ["win, plus one for berserk", "victoire, plus un pour le berserk"],
  berserkStreakWin: [
    "win on a streak, doubled, plus one for berserk",
    "victoire en série, doublée, plus un pour le berserk",
  ],
  shortBerserkWin: [
    "win, too short for the berserk point",
    "victoire, trop courte pour le point du berserk",
  ],
  shortBerserkStreakWin: [
    "win on a streak, doubled, too short for the berserk point",
    "victoire en série, doublée, trop courte pour le point du berserk",
  ],
  draw: ["draw", "nulle"],
  streakDraw: ["draw on a streak, doubled", "nulle en série, doublée"],
  earlyDraw: ["draw in the first 10 moves", "nulle dans les 10 premiers coups"],
  repeatedDraw: ["second draw in a row", "deuxième nulle d’affilée"],
  drawSinceLastWin: [
    "another draw with no win in between",
    "nouvelle nulle sans victoire entre-temps",
  ],
  longDraw: ["another draw, but of 30 moves or more", "nouvelle nulle, mais de 30 coups ou plus"],
  loss: ["loss", "défaite"],
  aborted: ["game called off", "partie annulée"],
});

/** A drawn game with a winner was an Armageddon, which needs saying wherever it is told. */
export function howItEnded({
  status,
  reason,
  winner,
  moves,
  ...start
}: Outcome & { moves?: string[]; initialFen?: string }): string {
  const how = (status === "draw" ? word(endings, reason) : word(endings, status)) ?? "";
  const winnerFlagged =
    status === "outoftime" && moves && turnAfter(moves.length, start) === winner;
  const isDrawn =
    ["draw", "stalemate", "insufficientMaterialClaim"].includes(status) || winnerFlagged;
  return winner && isDrawn ? `${how || t.drawn}. ${t.drawIsBlacks}` : how;
}

/** `1–0`, `0–1` or `½–½`; nothing for a game in play or called off. */
export function scoreline({ status, winner }: Outcome): string {
  if (status === "started" || status === "aborted") return "";
  return winner === "white" ? "1–0" : winner === "black" ? "0–1" : "½–½";
}
