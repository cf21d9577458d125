/** The site's door and rules, roles, moderation, people's data and ways to sign in. */
export const community = {
  badLogo: "Un logo est une image PNG, JPEG, GIF, WebP ou SVG",
  bannedWord: "contient un mot que ce site n’autorise pas",
  "siteRule.events": "Ce site ne vous permet pas de créer des tournois",
  "siteRule.teams": "Ce site ne vous permet pas de créer des équipes",
  "siteRule.bots": "Ce site ne vous permet pas de créer des robots",
  "siteRule.chat": "La discussion est désactivée sur ce site",
  "siteRule.challenges": "Les défis sont désactivés sur ce site",
  signUpClosed: "Les inscriptions sont fermées ; demandez un compte à un administrateur",
  "signUpClosed.invite": "Il faut un lien d’invitation pour s’inscrire",
  invitationExpired: "Cette invitation est épuisée ou a expiré ; demandez-en une autre",
  noSuchLink: "Ce lien d’invitation n’existe pas",
  "signIn.membersOnly": "Ce site est réservé à ses membres ; connectez-vous",
  "adminOnly.official":
    "Seul un administrateur ou un arbitre de confiance peut rendre un tournoi officiel",
  moderatorOnly: "Seul un modérateur peut faire cela",
  lastAdmin: "Le site a besoin d’un administrateur : nommez-en d’abord un autre",
  accountClosed: "Le compte de {name} est fermé",
  "notOrganiser.co": "Un coorganisateur ne choisit pas les autres organisateurs",
  "adminOnly.hide": "Seul un modérateur peut masquer un tournoi",
  "adminOnly.publish": "Seul un administrateur peut publier les vrais noms",
  tooManyOrganisers: "Un tournoi a au plus {limit} coorganisateurs",
};
