const STROKES = {
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  silent: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 21a7.5 6 0 0 1 15 0",
  close: "M6 6l12 12M18 6 6 18",
  first: "M17 6l-6 6 6 6M7 6v12",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  last: "M7 6l6 6-6 6M17 6v12",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  cog: "M12 5.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4M12 2.5v3M12 18.5v3M2.5 12h3M18.5 12h3M5.3 5.3l2.1 2.1M16.6 16.6l2.1 2.1M5.3 18.7l2.1-2.1M16.6 7.4l2.1-2.1",
  pause: "M9 5v14M15 5v14",
  plus: "M12 5v14M5 12h14",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  screen: "M3 4h18v12H3zM8 20h8M12 16v4",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  target: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M12 2v5M12 17v5M2 12h5M17 12h5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 4 5.5M17 6h3.5c0 3-1 5-4 5.5M12 15v5M8 20h8",
};

const FILLS = {
  flame:
    "M13.5 1c.6 5 6.5 7.5 6.5 14a8 8 0 0 1-16 0c0-3 1.2-5.2 3-7 .2 1.8.8 2.9 1.8 3.5C8.4 7 10.2 3.3 13.5 1z",
  berserk: "M14 1 4 14h6l-1 9 11-14h-7z",
};

export type IconName = keyof typeof STROKES | keyof typeof FILLS;

/** Decoration, unless it has a `label`. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg
      class={`glyph ${name in FILLS ? name : "stroked"}`}
      viewBox="0 0 24 24"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {label && <title>{label}</title>}
      <path d={{ ...STROKES, ...FILLS }[name]} />
    </svg>
  );
}

interface IconButtonProps {
  name: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ name, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="quiet icon" aria-label={label} title={label} {...rest}>
      <Icon name={name} />
    </button>
  );
}
