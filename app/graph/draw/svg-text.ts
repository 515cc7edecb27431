import { type Content, type Markup, markup } from "../../text/markup.ts";
import { textWidth } from "../layout/text.ts";

/** Those of the page's light theme. */
export const COLOURS = {
  text: "#1b1d23",
  neutral: "#5a5f6d",
  line: "#c4c7d0",
  lane: "#f5f6f8",
  accent: "#3f4bc9",
  error: "#bb1f2c",
  warning: "#8a5300",
  note: "#1b62a8",
  ok: "#156f3d",
};

export interface Style {
  size: number;
  colour?: string;
  bold?: boolean;
  centred?: boolean;
}

export function label(
  text: Content,
  x: number,
  y: number,
  { size, colour = COLOURS.text, bold, centred }: Style,
): Markup {
  const extras = [bold && markup` font-weight="600"`, centred && markup` text-anchor="middle"`];
  return markup`<text x="${x}" y="${y}" font-size="${size}" fill="${colour}"${extras}>${text}</text>`;
}

/** Cuts the middle: names in one release tend to start alike. */
export function fit(text: string, room: number, { size, bold }: Style): string {
  const width = textWidth(text, size, bold);
  if (width <= room) return text;
  const chars = [...text];
  const half = Math.max(1, Math.floor((chars.length * room) / width / 2) - 1);
  return `${chars.slice(0, half).join("")}…${chars.slice(-half).join("")}`;
}

/** Breaks at spaces and after dashes. What does not fit in `most` lines is left out. */
export function wrap(text: string, room: number, style: Style, most = Infinity): string[] {
  const lines: string[] = [];
  for (const word of text.split(/(?<=[ \n-])/)) {
    const longer = `${lines.at(-1)}${word}`;
    if (lines.length > 0 && textWidth(longer.trimEnd(), style.size, style.bold) <= room)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines
    .slice(0, most)
    .map(
      (line, index) =>
        fit(line.trimEnd(), room, style) + (index === most - 1 && lines.length > most ? "…" : ""),
    );
}
