/** Makes one part of the store. `Uses` names the other parts that it reads or changes. */
export type Slice<Own, Uses = unknown> = (
  set: (change: Partial<Own & Uses> | ((state: Own & Uses) => Partial<Own & Uses>)) => void,
  get: () => Own & Uses,
) => Own;
