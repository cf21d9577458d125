import { texts } from "../i18n/texts";

export const t = texts({
  title: ["Club roster", "Liste des membres"],
  adminsOnly: [
    "Only an admin of this server can open the roster.",
    "Seul un administrateur de ce serveur peut ouvrir la liste des membres.",
  ],
  signIn: ["Sign in", "Se connecter"],

  importTitle: ["Import a spreadsheet", "Importer un tableur"],
  file: ["Roster file", "Fichier des membres"],
  drop: ["Choose a file, or drop it here", "Choisissez un fichier, ou déposez-le ici"],
  fileHint: [
    "CSV, TSV or xlsx, with headings in English or French. Only a name is required. Nothing is stored before you have seen the preview.",
    "CSV, TSV ou xlsx, avec des en-têtes en français ou en anglais. Seul le nom est requis. Rien n’est enregistré avant l’aperçu.",
  ],
  example: ["Download an example", "Télécharger un exemple"],
  exampleFile: [
    "Name,Club rating,Federation rapid,Federation slow,Member,Paid\nZoë Martin,1650,,,yes,yes\nSam Roy,,,1820,yes,no\n",
    "Nom;Cote club;Cote FQE semi-rapide;Cote FQE lente;Membre;Payé\nZoé Martin;1650;;;oui;oui\nSam Roy;;;1820;oui;non\n",
  ],
  options: ["Options", "Options"],
  link: [
    "A Username column may name accounts that already exist",
    "Une colonne Pseudo peut désigner des comptes qui existent déjà",
  ],
  encoding: ["Text encoding", "Encodage du texte"],
  automatic: ["Automatic", "Automatique"],
  preview: ["Preview of {name}", "Aperçu de {name}"],
  problems: [
    "{n} {n:problem|problems} to mend. Say what a column is, or correct the file and choose it again.",
    "{n} {n:problème|problèmes} à corriger. Précisez une colonne, ou corrigez le fichier et choisissez-le de nouveau.",
  ],
  columns: ["How each column is read", "Lecture de chaque colonne"],
  column: ["Column {column}", "Colonne {column}"],
  undecided: ["Choose…", "Choisir…"],
  newFees: ["These are new payments", "Ce sont de nouveaux paiements"],
  newFeesHint: [
    "A payment is good for one event. Otherwise, only cells that changed since the last import count.",
    "Un paiement vaut pour un seul tournoi. Sinon, seules comptent les cellules modifiées depuis la dernière importation.",
  ],
  row: ["Row", "Ligne"],
  place: ["Row {row}, column {column}", "Ligne {row}, colonne {column}"],
  change: ["Change", "Effet"],
  import: ["Import", "Importer"],
  cancel: ["Cancel", "Annuler"],
  imported: ["Imported: {summary}.", "Importation terminée : {summary}."],
  showMore: ["Show more ({n} left)", "Afficher la suite (encore {n})"],

  members: ["Members", "Membres"],
  tally: [
    "{n} on the roster · {members} with membership · {paid} paid",
    "{n} sur la liste · {members} en règle · {paid} {paid:a|ont} payé",
  ],
  search: ["Find a member", "Chercher un membre"],
  nobodyFound: ["Nobody has that name.", "Personne ne porte ce nom."],
  name: ["Name", "Nom"],
  rating: ["Pairing rating", "Cote d’appariement"],
  member: ["Member", "Membre"],
  paid: ["Paid", "Payé"],
  yes: ["Yes", "Oui"],
  no: ["No", "Non"],
  isMember: ["{name} is a member", "{name} est membre"],
  hasPaid: ["{name} has paid", "{name} a payé"],
  access: ["Sign-in", "Accès"],
  signedIn: ["Has signed in", "Connexion faite"],
  hasCard: ["Has a card", "A une carte"],
  noCard: ["No card yet", "Pas encore de carte"],
  edit: ["Edit {name}", "Modifier {name}"],
  override: ["Override the rating", "Imposer une cote"],
  overrideHint: ["Empty for the imported rating.", "Vide pour garder la cote importée."],
  reason: ["Reason", "Motif"],
  overriddenBy: ["Set by {name}, {date}.", "Imposée par {name}, {date}."],
  save: ["Save", "Enregistrer"],
  newCard: ["Make a new card", "Faire une nouvelle carte"],
  voidsCard: ["The old card will stop working.", "L’ancienne carte ne fonctionnera plus."],
  remove: ["Remove from the roster", "Retirer de la liste"],
  accountStays: ["Their account and games stay.", "Son compte et ses parties sont conservés."],

  makeCards: ["Make sign-in cards", "Faire les cartes de connexion"],
  needCards: [
    "{n} {n:person has|people have} no way to sign in yet.",
    "{n} {n:personne n’a|personnes n’ont} pas encore de quoi se connecter.",
  ],
  noCardNeeded: ["Nobody needs a card.", "Personne n’a besoin de carte."],
  cards: ["Sign-in cards", "Cartes de connexion"],
  shownOnce: [
    "These cards are shown only once: print them, or save them as a PDF, now.",
    "Ces cartes ne s’affichent qu’une fois : imprimez-les ou enregistrez-les en PDF maintenant.",
  ],
  localOnly: [
    "The links work only on this computer. The codes will also work on phones once the server is started with",
    "Les liens ne fonctionnent que sur cet ordinateur. Les codes serviront aussi sur les téléphones une fois le serveur lancé avec",
  ],
  print: ["Print", "Imprimer"],
  done: ["Back to the roster", "Retour à la liste"],
  username: ["Username", "Pseudo"],
  password: ["Password", "Mot de passe"],
  qr: ["QR code that signs in {name}", "Code QR de connexion de {name}"],
  howTo: ["Scan, or sign in at {site}", "Scannez, ou connectez-vous sur {site}"],
  until: ["Keep it secret. Valid until {date}.", "À garder pour vous. Valable jusqu’au {date}."],
});

export const sources = texts({
  override: ["Override", "Imposée"],
  club: ["Club", "Club"],
  federationRapid: ["Federation rapid", "Fédération, semi-rapide"],
  otherFederation: ["Other federation", "Autre fédération"],
  federationSlow: ["Federation slow − 100", "Fédération, lente − 100"],
  assigned: ["Assigned", "Assignée"],
  unrated: ["Unrated", "Sans cote"],
});

export const columnKinds = texts({
  ignored: ["Left out", "Ignorée"],
  name: ["Full name", "Nom complet"],
  firstName: ["First name", "Prénom"],
  lastName: ["Last name", "Nom de famille"],
  username: ["Username", "Pseudo"],
  number: ["Member number", "Matricule"],
  member: ["Is a member", "Est membre"],
  paid: ["Has paid", "A payé"],
  club: ["Club rating", "Cote du club"],
  federationRapid: ["Federation rapid rating", "Cote fédérale semi-rapide"],
  otherFederation: ["FIDE or other rating", "Cote FIDE ou autre"],
  federationSlow: ["Federation slow rating", "Cote fédérale lente"],
  assigned: ["Assigned rating", "Cote assignée"],
  fideId: ["FIDE ID", "Identifiant FIDE"],
  federation: ["Federation", "Fédération"],
  title: ["Title", "Titre"],
  sex: ["Sex", "Sexe"],
  birthDate: ["Birth date", "Date de naissance"],
});

export const changes = texts({
  created: ["New", "Ajout"],
  linked: ["Linked", "Liaison"],
  updated: ["Updated", "Mise à jour"],
  unchanged: ["Unchanged", "Aucun"],
});

export const changeCounts = texts({
  created: ["{n} new {n:account|accounts}", "{n} {n:nouveau compte|nouveaux comptes}"],
  linked: ["{n} linked", "{n} {n:compte lié|comptes liés}"],
  updated: ["{n} updated", "{n} mis à jour"],
  unchanged: ["{n} unchanged", "{n} sans changement"],
});
