/** Shorter runs of letters are in too many words to tell anything. */
const SHORTEST_PIECE = 3;
/** A longer word is a key or a hash, which holds a real word only by chance. */
const LONGEST_WORD = 32;

/** Tells what a template may have cut out of one of the private `words`, as `admin` out of `admin123`. */
export function piecesOf(
  words: Iterable<string>,
  isKnown: (word: string) => boolean,
): (piece: string) => boolean {
  let joined: string | undefined;
  const answers = new Map<string, boolean>();
  return (piece) => {
    if (piece.length < SHORTEST_PIECE) return false;
    // Not of a word such as `hostname`, or `name` would go from every message.
    joined ??= [...words].filter((word) => word.length <= LONGEST_WORD && !isKnown(word)).join(" ");
    const answer = answers.get(piece) ?? joined.includes(piece);
    answers.set(piece, answer);
    return answer;
  };
}
