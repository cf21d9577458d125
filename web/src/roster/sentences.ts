import type { Sentences } from "../i18n/sentences";

/** What the server says of a file, of a cell, and of what it left out. */
export const findings: Sentences = [
  ["The file is larger than {} MiB", "Le fichier dépasse {} Mio"],
  ["is larger than {} bytes", "le fichier dépasse {} octets", "the file is larger than {} bytes"],
  [
    "The file is an old xls or has a password: save it as plain xlsx or CSV",
    "Le fichier est un ancien xls ou a un mot de passe : enregistrez-le en xlsx simple ou en CSV",
  ],
  [
    "OpenDocument is not read: save the file as xlsx or CSV",
    "Le format OpenDocument n’est pas lu : enregistrez le fichier en xlsx ou en CSV",
  ],
  ["The file is damaged, or is not xlsx", "Le fichier est endommagé, ou n’est pas un xlsx"],
  [
    "The file is not CSV, TSV or xlsx: line {} has binary data",
    "Le fichier n’est ni CSV, ni TSV, ni xlsx : la ligne {} contient des données binaires",
  ],
  [
    "The file is not {} text. Save it as CSV UTF-8 or xlsx, or name its encoding",
    "Le fichier n’est pas du texte {}. Enregistrez-le en CSV UTF-8 ou en xlsx, ou indiquez son encodage",
  ],
  [
    "The file has no row of headings with a column called Name or Nom",
    "Le fichier n’a pas de ligne d’en-têtes avec une colonne Nom ou Name",
  ],
  [
    "The file has headings, but nobody under them",
    "Le fichier a des en-têtes, mais personne dessous",
  ],
  ["A file holds at most {} people", "Un fichier compte au plus {} personnes"],
  [
    'Row {} has a quotation mark (") that is not closed where its cell ends',
    'La ligne {} a un guillemet (") qui n’est pas fermé à la fin de sa cellule',
  ],

  [
    "is not a rating: write a whole number, or leave it empty",
    "n’est pas une cote : écrivez un nombre entier, ou laissez vide",
  ],
  ["is not between {} and {}", "n’est pas entre {} et {}"],
  [
    "is neither yes nor no: write yes, no, oui, non or x, or leave it empty",
    "n’est ni oui ni non : écrivez oui, non ou x, ou laissez vide",
  ],
  [
    "has garbled accents; type it again, and save the file as CSV UTF-8",
    "a des accents abîmés ; retapez-le, et enregistrez le fichier en CSV UTF-8",
  ],
  ["is not a name", "n’est pas un nom"],
  ["is empty, and the row needs a name", "est vide, et la ligne doit avoir un nom"],
  [
    "looks like a remark rather than a name: delete the row, or start it with #",
    "ressemble plus à une remarque qu’à un nom : supprimez la ligne, ou commencez-la par #",
  ],
  [
    "is not a username: use 2 to 30 of a-z, A-Z, 0-9, _ and -",
    "n’est pas un pseudo : il faut 2 à 30 caractères parmi a-z, A-Z, 0-9, _ et -",
  ],
  [
    "is not a member number, which has at most 30 characters",
    "n’est pas un matricule, qui compte au plus 30 caractères",
  ],
  [
    "does not say which rating it is: add rapid or slow (semi-rapide or lente)",
    "ne dit pas de quelle cote il s’agit : ajoutez semi-rapide ou lente",
  ],
  [
    "is not a payment: write yes, no or an amount, or leave it empty",
    "n’est pas un paiement : écrivez oui, non ou un montant, ou laissez vide",
  ],
  [
    "may hold ratings: say what this column is, or that it is ignored",
    "contient peut-être des cotes : dites ce qu’est cette colonne, ou qu’elle est ignorée",
  ],
  [
    "is not a heading such as Name or Nom: say which column holds the names",
    "n’est pas un en-tête comme Nom ou Name : dites quelle colonne contient les noms",
  ],
  ["means the same as column {}", "a le même sens que la colonne {}"],
  [
    "is past the last heading: has a cell in this row a separator but no quotes?",
    "dépasse le dernier en-tête : une cellule de cette ligne a-t-elle un séparateur sans guillemets ?",
  ],
  [
    "repeats row {}: delete one, or give each a username",
    "répète la ligne {} : supprimez-en une, ou donnez un pseudo à chacune",
  ],
  ["repeats row {}", "répète la ligne {}"],
  ["is a reserved username", "est un pseudo réservé"],
  [
    "is an account that is not on the roster: choose another username or, if the account is this person's, import with the option link",
    "est un compte qui n’est pas sur la liste : choisissez un autre pseudo ou, si c’est bien celui de cette personne, cochez la case sous Options",
    "is an account that is not on the roster: choose another username or, if the account is this person’s, tick the box under Options",
  ],
  [
    "may be {}, already on the roster: say so in a Username column, or list them in the file too if this is someone else",
    "est peut-être {}, déjà sur la liste : dites-le dans une colonne Pseudo, ou mettez les deux dans le fichier s’il s’agit de quelqu’un d’autre",
  ],

  ["Column {} ({}) was left out.", "La colonne {} ({}) est ignorée."],
  [
    "Row {} was left out as a total or a remark.",
    "La ligne {} est ignorée : c’est un total ou une remarque.",
  ],
  [
    "Row {}, column {} was left out: {} is not a FIDE ID",
    "La ligne {}, colonne {}, est ignorée : {} n’est pas un identifiant FIDE",
  ],
  [
    "Row {}, column {} was left out: {} is not a federation's three letters",
    "La ligne {}, colonne {}, est ignorée : {} n’est pas un code de fédération en trois lettres",
  ],
  [
    "Row {}, column {} was left out: {} is not a FIDE title",
    "La ligne {}, colonne {}, est ignorée : {} n’est pas un titre FIDE",
  ],
  [
    "Row {}, column {} was left out: {} is neither M nor F",
    "La ligne {}, colonne {}, est ignorée : {} n’est ni M ni F",
  ],
  [
    "Row {}, column {} was left out: {} is not a date such as 1990-01-31, or a year",
    "La ligne {}, colonne {}, est ignorée : {} n’est ni une date comme 1990-01-31, ni une année",
  ],
  [
    "Row {}, column {}: only the year of {} is sure, and was kept.",
    "Ligne {}, colonne {} : seule l’année de {} est sûre, et elle est gardée.",
  ],
  [
    "The workbook is too large once unpacked: save its roster alone, as CSV",
    "Le classeur est trop gros une fois décompressé : enregistrez la liste seule, en CSV",
  ],
  ["Only the sheet {} was read, not {}.", "Seule la feuille {} a été lue, pas {}."],
];
