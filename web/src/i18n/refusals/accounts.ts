/** Accounts, teams, the roster and house bots. */
export const accounts = {
  passwordLength: "Un mot de passe compte {shortest} à {longest} caractères",
  wrongPassword: "Pseudo ou mot de passe incorrect",
  "wrongPassword.current": "Le mot de passe actuel est incorrect",
  "tryAgain.signIns": "Trop de personnes se connectent en même temps ; réessayez",
  "tooManyAttempts.signUp":
    "Trop d’inscriptions depuis cette adresse ; réessayez dans {minutes} min",
  "tooManyAttempts.password":
    "Trop de mots de passe incorrects pour ce compte ; réessayez dans {minutes} min",
  linkExpired:
    "Ce lien de connexion a déjà servi ou a expiré ; demandez-en un autre à l’administrateur",
  usernameInvalid:
    "« {name} » n’est pas un pseudo : il faut 2 à 30 lettres (a à z), chiffres, _ ou -",
  usernameTaken: "Ce pseudo est déjà pris : {names}",
  "usernameTaken.twice": "Ce pseudo figure deux fois : {names}",
  "usernameTaken.reserved": "Le pseudo {name} est réservé",
  ratingInvalid: "Un classement est entre {lowest} et {highest}, et non {rating}",
  fullNameInvalid: "Un nom complet tient sur une ligne d’au plus {limit} caractères",
  noSuchUser: "Personne n’a le pseudo « {name} »",
  "tooManyAsked.users": "Demandez au plus {limit} comptes à la fois",
  "tooManyAsked.tokens": "Vérifiez au plus {limit} jetons à la fois",
  tooManyTokens: "Un compte a au plus {limit} jetons ; révoquez-en d’abord un",
  notYourToken: "Vous n’avez pas ce jeton",
  missingScope: "Il manque une permission à ce jeton : {scopes}",
  unknownScope: "La permission « {scope} » n’existe pas ; choisissez parmi {scopes}",
  botOwner: "Un robot ne peut pas posséder de robots",
  botArbiter: "Un robot ne peut pas recevoir de rôle",
  tooManyBots: "Un compte a au plus {limit} robots",
  notYourBot: "Vous n’avez aucun robot de ce nom",
  hasPlayed: "Un compte qui a joué une partie ne peut pas devenir un robot",
  tooManyHouseBots:
    "Au plus {limit} robots maison jouent à la fois, et {count} {count:est déjà inscrit|sont déjà inscrits}",
  noSuchFile: "Ce fichier n’existe pas",

  noSuchTeam: "L’équipe « {team} » n’existe pas",
  teamNameTaken: "Le nom d’équipe « {name} » est déjà pris",
  "badField.teamName": "il faut au moins deux lettres ou chiffres, sur une ligne",
  tooManyTeams: "Un compte crée au plus {limit} équipes",
  "wrongPassword.team": "Ce n’est pas le mot de passe de l’équipe",
  "tooManyAttempts.teamPassword":
    "Trop de mots de passe incorrects pour cette équipe ; réessayez dans {minutes} min",
  teamBarred: "Seul un responsable de l’équipe « {team} » peut vous y admettre",
  notTeamLeader: "Seul un responsable de l’équipe « {team} » peut le faire",
  teamLeader: "Un responsable ne peut pas être exclu ; faites-en d’abord un simple membre",
  tooManyLeaders: "Une équipe a au plus {limit} responsables",
  lastLeader: "Il faut un responsable à l’équipe « {team} » : nommez-en d’abord un autre",
  "notInTeam.user": "Cette personne n’est pas dans l’équipe « {team} »",
  noSuchRequest: "Cette personne n’a pas demandé à rejoindre l’équipe « {team} »",

  notOnRoster: "« {name} » n’est pas sur la liste des membres",
  adminCard:
    "{name} est administrateur ou modérateur, et une carte ne doit pas donner ces pouvoirs",
  "badField.memberName": "il faut un nom lisible d’au plus {limit} caractères",
  "badField.memberRating": "la cote doit être entre {lowest} et {highest}",
  "badField.overrideReason": "il faut un motif pour imposer une cote",
  "badField.noFile": "il faut un fichier",
  "badField.upload": "ce n’est pas un formulaire lisible avec un seul fichier",
  "badField.encoding": "l’encodage « {name} » est inconnu",
  "badField.manyColumns": "précisez au plus {limit} colonnes",
  "badField.noColumn": "le fichier n’a pas de colonne « {name} »",
  "badField.severalColumns": "le fichier a plusieurs colonnes « {name} »",
  "badField.columnKind":
    "« {text} » n’est pas une lettre ou un en-tête, puis =, puis un mot parmi {kinds}",

  "badFile.large": "Le fichier dépasse {limit} Mio",
  "badFile.xls":
    "Le fichier est un ancien xls ou a un mot de passe : enregistrez-le en xlsx simple ou en CSV",
  "badFile.openDocument":
    "Le format OpenDocument n’est pas lu : enregistrez le fichier en xlsx ou en CSV",
  "badFile.damaged": "Le fichier est endommagé, ou n’est pas un xlsx",
  "badFile.unpacked":
    "Le classeur est trop gros une fois décompressé : enregistrez la liste seule, en CSV",
  "badFile.binary":
    "Le fichier n’est ni CSV, ni TSV, ni xlsx : la ligne {line} contient des données binaires",
  "badFile.encoding":
    "Le fichier n’est pas du texte {encoding}. Enregistrez-le en CSV UTF-8 ou en xlsx, ou indiquez son encodage",
  "badFile.noHeadings": "Le fichier n’a pas de ligne d’en-têtes avec une colonne Nom ou Name",
  "badFile.nobody": "Le fichier a des en-têtes, mais personne dessous",
  "badFile.crowd": "Un fichier compte au plus {limit} personnes",
  "badFile.quotation":
    'La ligne {row} a un guillemet (") qui n’est pas fermé à la fin de sa cellule',

  badRoster: "Rien n’a été importé",
  // Each of these follows the cell that it is about.
  "badRoster.rating": "n’est pas une cote : écrivez un nombre entier, ou laissez vide",
  "badRoster.ratingRange": "n’est pas entre {lowest} et {highest}",
  "badRoster.yesOrNo": "n’est ni oui ni non : écrivez oui, non ou x, ou laissez vide",
  "badRoster.garbled": "a des accents abîmés ; retapez-le, et enregistrez le fichier en CSV UTF-8",
  "badRoster.name": "n’est pas un nom",
  "badRoster.longName":
    "n’est pas un nom. Un nom complet tient sur une ligne d’au plus {limit} caractères",
  "badRoster.noName": "est vide, et la ligne doit avoir un nom",
  "badRoster.footer":
    "ressemble plus à une remarque qu’à un nom : supprimez la ligne, ou commencez-la par #",
  "badRoster.username":
    "n’est pas un pseudo : il faut 2 à 30 caractères parmi a-z, A-Z, 0-9, _ et -",
  "badRoster.number": "n’est pas un matricule, qui compte au plus 30 caractères",
  "badRoster.payment": "n’est pas un paiement : écrivez oui, non ou un montant, ou laissez vide",
  "badRoster.vagueRating": "ne dit pas de quelle cote il s’agit : ajoutez semi-rapide ou lente",
  "badRoster.maybeRatings":
    "contient peut-être des cotes : dites ce qu’est cette colonne, ou qu’elle est ignorée",
  "badRoster.noNames":
    "n’est pas un en-tête comme Nom ou Name : dites quelle colonne contient les noms",
  "badRoster.sameColumn": "a le même sens que la colonne {column}",
  "badRoster.extraCell":
    "dépasse le dernier en-tête : une cellule de cette ligne a-t-elle un séparateur sans guillemets ?",
  "badRoster.repeated": "répète la ligne {row}",
  "badRoster.repeatedName":
    "répète la ligne {row} : supprimez-en une, ou donnez un pseudo à chacune",
  "badRoster.reserved": "est un pseudo réservé",
  "badRoster.notLinked":
    "est un compte qui n’est pas sur la liste : choisissez un autre pseudo ou, si c’est bien celui de cette personne, cochez la case sous Options",
  "badRoster.namesake":
    "est peut-être {names}, déjà sur la liste : dites-le dans une colonne Pseudo, ou mettez les deux dans le fichier s’il s’agit de quelqu’un d’autre",

  "leftOut.sheets": "Seule la feuille « {sheet} » a été lue, pas {others}.",
  "leftOut.row": "La ligne {row} est ignorée : c’est un total ou une remarque.",
  "leftOut.column": "La colonne {column} ({heading}) est ignorée.",
  "leftOut.day":
    "Ligne {row}, colonne {column} : seule l’année de « {cell} » est sûre, et elle est gardée.",
  "leftOut.fideId":
    "La ligne {row}, colonne {column}, est ignorée : « {cell} » n’est pas un identifiant FIDE",
  "leftOut.federation":
    "La ligne {row}, colonne {column}, est ignorée : « {cell} » n’est pas un code de fédération en trois lettres",
  "leftOut.title":
    "La ligne {row}, colonne {column}, est ignorée : « {cell} » n’est pas un titre FIDE",
  "leftOut.sex": "La ligne {row}, colonne {column}, est ignorée : « {cell} » n’est ni M ni F",
  "leftOut.birthDate":
    "La ligne {row}, colonne {column}, est ignorée : « {cell} » n’est ni une date comme 1990-01-31, ni une année",
};
