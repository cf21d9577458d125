export const fairPlay = {
  noEngine:
    "Ce serveur n’a pas Stockfish. Son responsable peut l’installer (sous Debian ou Ubuntu : sudo apt install stockfish), ou indiquer son fichier dans FLAMBEAU_STOCKFISH",
  trustedRuling:
    "Cette disqualification a modifié des cotes : seul un administrateur ou un arbitre de confiance peut l’annuler",
};
