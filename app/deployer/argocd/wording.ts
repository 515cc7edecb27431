// The messages of a sync that fails.
function withReasons(lead: string): (texts: string[]) => string {
  return (texts) => `one or more ${lead}, reason: ${[...new Set(texts)].join(",")}`;
}

export const unsuccessful = withReasons("synchronization tasks completed unsuccessfully");
/** For a wave of which nothing was written, so that nothing is left to wait for. */
export const unapplied = withReasons("objects failed to apply");
