export type Path = (string | number)[];

/** Text for the chart as it stands. A path stands for the chart's own text of that value, actions and comments included. */
export class SourceText {
  readonly parts: (string | Path)[];

  constructor(...parts: (string | Path)[]) {
    this.parts = parts;
  }
}

export type NewValue =
  null | boolean | number | string | SourceText | NewValue[] | { [key: string]: NewValue | undefined };

/** Every path is into the object as it was rendered. To set the index after a list's last adds an item. */
export type Edit =
  | { op: "set"; path: Path; value: NewValue }
  | { op: "remove"; path: Path }
  | { op: "rename"; path: Path; key: string };

export const set = (path: Path, value: NewValue): Edit => ({ op: "set", path, value });
export const remove = (path: Path): Edit => ({ op: "remove", path });

/** The chart's text does not spell out the part to be changed, as when a helper builds it from a dict. */
export class NotEditable extends Error {
  override name = "NotEditable";
}
