function parseIpv4(text: string): number[] | undefined {
  const parts = text.split(".");
  const isValid =
    parts.length === 4 && parts.every((part) => /^(?:0|[1-9]\d{0,2})$/.test(part) && Number(part) < 256);
  return isValid ? parts.map(Number) : undefined;
}

function parseIpv6(text: string): number[] | undefined {
  const halves = text.split("::").map((half, index, { length }) =>
    (half ? half.split(":") : []).flatMap((group, at, groups) => {
      if (/^[\da-f]{1,4}$/i.test(group)) return [parseInt(group, 16) >> 8, parseInt(group, 16) & 0xff];
      return (index === length - 1 && at === groups.length - 1 && parseIpv4(group)) || NaN;
    }),
  );
  const [head = [], tail = []] = halves;
  const gap = 16 - head.length - tail.length;
  if (halves.length > 2 || halves.flat().includes(NaN) || (halves.length === 2 ? gap <= 0 : gap !== 0))
    return undefined;
  return [...head, ...Array.from({ length: gap }, () => 0), ...tail];
}

/** Go's `net.ParseIP`: four bytes or sixteen. */
export function parseIpAddress(text: string): number[] | undefined {
  return text.includes(":") ? parseIpv6(text) : parseIpv4(text);
}
