/** An address ends before the punctuation that follows it, but keeps its own brackets. */
const ADDRESS = /\b((?:https?:\/\/|www\.)(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?'’»\]]))/i;

/** Someone's plain text, in which web addresses are links. */
export function Linked({ text }: { text: string }) {
  return (
    <>
      {text.split(ADDRESS).map((part, index) =>
        index % 2 ? (
          <a
            key={index}
            href={/^www/i.test(part) ? `https://${part}` : part}
            target="_blank"
            rel="nofollow noreferrer ugc"
          >
            {part}
          </a>
        ) : (
          part
        ),
      )}
    </>
  );
}
