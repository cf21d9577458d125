import { texts } from "../i18n/texts";

export const t = texts({
  close: ["Close", "Fermer"],
  cancel: ["Cancel", "Annuler"],
  copy: ["Copy", "Copier"],
  copied: ["Copied", "Copié"],
  loading: ["Loading…", "Chargement…"],
});
