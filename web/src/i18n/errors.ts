import { refusals, reword, type Sentences } from "./sentences";
import { texts, word } from "./texts";

const byCode = texts({
  offline: ["The server cannot be reached.", "Le serveur est injoignable."],
  tryAgain: ["The server is busy. Try again.", "Le serveur est occupé. Réessayez."],
  fault: ["The server failed to do this.", "Le serveur n’a pas pu le faire."],
  signIn: ["Sign in first.", "Connectez-vous d’abord."],
  usernameInvalid: [
    "A username has 2 to 30 letters (a to z), digits, _ or -.",
    "Un pseudo compte 2 à 30 lettres (a à z), chiffres, _ ou -.",
  ],
  usernameTaken: ["This username is taken.", "Ce pseudo est déjà pris."],
  passwordLength: [
    "A password has 8 to 256 characters.",
    "Un mot de passe compte 8 à 256 caractères.",
  ],
  wrongPassword: ["Wrong username or password.", "Pseudo ou mot de passe incorrect."],
  wrongCode: [
    "This code opens no tournament here.",
    "Ce code n’ouvre aucun tournoi à cette adresse.",
  ],
  tooManyAttempts: [
    "Too many attempts. Wait a few minutes.",
    "Trop de tentatives. Patientez quelques minutes.",
  ],
  noSuchTournament: ["No such tournament.", "Ce tournoi n’existe pas."],
  noSuchGame: ["No such game.", "Cette partie n’existe pas."],
  noBots: ["This tournament does not admit bots.", "Ce tournoi n’admet pas les robots."],
  notListed: ["You are not on the entry list.", "Vous n’êtes pas sur la liste des admis."],
  ratingTooLow: ["Your rating is below the minimum.", "Votre classement est sous le minimum."],
  ratingTooHigh: ["Your rating is above the maximum.", "Votre classement dépasse le maximum."],
  removed: [
    "The organiser removed you from this tournament.",
    "L’organisateur vous a exclu de ce tournoi.",
  ],
  notEntered: ["This player is not in the tournament.", "Ce joueur n’est pas inscrit au tournoi."],
  notOrganiser: ["Only the organiser may do this.", "Seul l’organisateur peut le faire."],
  pauseNotOver: ["Your pause is not over yet.", "Votre pause n’est pas encore finie."],
  tournamentOver: ["This tournament is over.", "Ce tournoi est terminé."],
  alreadyStarted: [
    "The tournament has started, so this can no longer change.",
    "Le tournoi a commencé : cela ne peut plus changer.",
  ],
  cupTooFew: ["A cup needs at least two players.", "Une coupe demande au moins deux joueurs."],
  cupDrawn: [
    "The draw is made, so nobody else can enter.",
    "Le tirage est fait : plus personne ne peut s’inscrire.",
  ],
  gameOver: ["The game is over.", "La partie est terminée."],
  illegalMove: ["That move is not legal.", "Ce coup n’est pas légal."],
  notYourTurn: ["It is not your turn.", "Ce n’est pas à vous de jouer."],
  drawTooEarly: [
    "A draw can be offered once both sides have moved.",
    "La nulle se propose une fois que les deux camps ont joué.",
  ],
  drawTooSoon: [
    "You offered a draw in the last ten moves.",
    "Vous avez déjà proposé la nulle dans les dix derniers coups.",
  ],
  berserkTooLate: ["It is too late to berserk.", "Il est trop tard pour le berserk."],
  abortTooLate: ["It is too late to abort.", "Il est trop tard pour annuler."],
  claimTooEarly: [
    "Your opponent has not been gone long enough.",
    "Votre adversaire n’est pas absent depuis assez longtemps.",
  ],
  noClaim: ["The game cannot be claimed now.", "La partie ne peut pas être réclamée maintenant."],
  noSuchTeam: ["No such team.", "Cette équipe n’existe pas."],
  teamNameTaken: ["This team name is taken.", "Ce nom d’équipe est déjà pris."],
  wrongTeamPassword: ["Wrong team password.", "Ce n’est pas le mot de passe de l’équipe."],
  teamBarred: [
    "Only a leader of this team can let you in.",
    "Seul un responsable de cette équipe peut vous y admettre.",
  ],
  notTeamLeader: [
    "Only a team’s leader may do this.",
    "Seul un responsable d’équipe peut le faire.",
  ],
  lastLeader: [
    "A team needs a leader: name another one first.",
    "Il faut un responsable à l’équipe : nommez-en d’abord un autre.",
  ],
  notInTeam: ["This is only for the team’s members.", "C’est réservé aux membres de l’équipe."],
  teamMissing: [
    "This is a team battle: choose a team of which you are a member.",
    "C’est une bataille d’équipes : choisissez une équipe dont vous êtes membre.",
  ],
  teamNotListed: ["This team is not in the battle.", "Cette équipe n’est pas en lice."],
  teamLocked: [
    "The battle has started, so your team is fixed.",
    "La bataille a commencé : votre équipe ne change plus.",
  ],
  noChat: ["The chat is switched off.", "La discussion est désactivée."],
  playing: [
    "One of you has a game in play, which must end first.",
    "L’un de vous a une partie en cours, qui doit d’abord se terminer.",
  ],
  houseBot: ["House bots play in tournaments only.", "Les robots maison ne jouent qu’en tournoi."],
  challengeClosed: ["This challenge is no longer open.", "Ce défi n’est plus ouvert."],
  tooManyChallenges: ["You have too many challenges open.", "Vous avez trop de défis en attente."],
  notMember: ["This is for the club’s members only.", "Ceci est réservé aux membres du club."],
  ownGame: [
    "You cannot rule on your own game. Ask an admin.",
    "Vous ne pouvez pas arbitrer votre propre partie. Demandez à un administrateur.",
  ],
  tooManyInvitations: [
    "That would be too many invitations waiting for an answer.",
    "Cela ferait trop d’invitations en attente de réponse.",
  ],
  hasGames: [
    "Games have been played, so it can be ended but not cancelled.",
    "Des parties ont eu lieu : il peut être terminé, mais pas annulé.",
  ],
  chatClosed: ["This chat is kept for the team.", "Cette discussion est réservée à l’équipe."],
  enteredUnrated: [
    "Players have entered this tournament as an unrated one; only an admin can make it rated.",
    "Des joueurs se sont inscrits à ce tournoi non classé ; seul un administrateur peut le rendre classé.",
  ],
  entriesClosed: ["Entries are closed.", "Les inscriptions sont closes."],
  openGames: [
    "Every game needs a result first.",
    "Il faut d’abord un résultat pour chaque partie.",
  ],
  noBye: [
    "You cannot have another half-point bye.",
    "Vous ne pouvez plus demander d’absence à ½ point.",
  ],
  muted: ["The organiser has muted you.", "L’organisateur vous a retiré la parole."],
});

const t = texts({
  refused: ["{cause}", "Refusé : {cause}"],
  ofField: ["{label}: {cause}", "{label} : {cause}"],
});

function parse(refusal: unknown) {
  const { code, error, message } = refusal as { code?: string; error?: string; message?: string };
  const sentence = error ?? message ?? "";
  const [, field, cause = sentence] = /^([a-z][\w.]*): (.*)/.exec(sentence) ?? [];
  return { code, sentence, field, cause };
}

/** The API's name for the field that a refusal is about. */
export function fieldOf(refusal: unknown): string | undefined {
  return parse(refusal).field;
}

/**
 * A refusal, from a route or a frame, in the reader's language where its code or its sentence is
 * known. `label` is what the page calls its field.
 */
export function explain(
  refusal: unknown,
  { label, sentences = refusals }: { label?: string; sentences?: Sentences } = {},
): string {
  const { code, sentence, cause } = parse(refusal);
  const coded = word(byCode, code);
  if (coded) return coded;
  const known = reword(cause, sentences);
  if (label) return t.ofField({ label, cause: known ?? cause });
  return known?.replace(/^./, (first) => first.toUpperCase()) ?? t.refused({ cause: sentence });
}
