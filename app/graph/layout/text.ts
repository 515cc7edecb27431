/** Fonts differ between viewers, so widths are estimates. */
export function textWidth(text: string, size: number, bold = false): number {
  let ems = 0;
  for (const char of text) {
    if (/[ilj.,:;'|!tfr/() -]/.test(char)) ems += 0.33;
    else ems += /[mwMW]|[^ -~]/.test(char) ? 0.88 : /[A-Z]/.test(char) ? 0.69 : 0.57;
  }
  return Math.ceil(ems * size * (bold ? 1.07 : 1));
}

export const LABEL_SIZE = 11.5;
export const labelWidth = (label: string): number => textWidth(label, LABEL_SIZE) + 6;
