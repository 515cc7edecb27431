/** The name that a word most likely misspells: the same but for case and a few letters. */
export async function nearestName(word: string, names: readonly string[]): Promise<string | undefined> {
  const { diffChars } = await import("diff");
  const maxEditLength = word.length < 5 ? 1 : word.length < 12 ? 2 : 3;
  const near = names.flatMap((name) => {
    const changes = diffChars(word, name, { ignoreCase: true, maxEditLength });
    const edits = changes?.reduce(
      (sum, { added, removed, count }) => sum + (added || removed ? count : 0),
      0,
    );
    return edits === undefined ? [] : { name, edits };
  });
  return near.sort((a, b) => a.edits - b.edits)[0]?.name;
}
