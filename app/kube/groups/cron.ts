// A CronJob's schedule, with the complaints of the parser that Kubernetes uses.

interface Unit {
  least: number;
  most: number;
  names?: string[];
}

const UNITS: Unit[] = [
  { least: 0, most: 59 },
  { least: 0, most: 23 },
  { least: 1, most: 31 },
  { least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec".split(" ") },
  { least: 0, most: 6, names: "sun mon tue wed thu fri sat".split(" ") },
];

export function scheduleFault(schedule: string): string | undefined {
  const text = schedule.replace(/^(CRON_)?TZ=\S* +/, "");
  if (text.startsWith("@every ")) {
    const isDuration = /^[-+]?(0|((\d+\.?\d*|\.\d+)([nuµμm]?s|m|h))+)$/.test(text.slice("@every ".length));
    return isDuration ? undefined : `failed to parse duration ${text}`;
  }
  if (text.startsWith("@"))
    return /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/.test(text)
      ? undefined
      : `unrecognized descriptor: ${text}`;
  const fields = text.split(/\s+/).filter(Boolean);
  if (fields.length !== UNITS.length)
    return `expected exactly 5 fields, found ${fields.length}: [${fields.join(" ")}]`;
  return UNITS.flatMap((unit, index) =>
    fields[index]?.split(",").map((range) => range && rangeFault(range, unit)),
  ).find(Boolean);
}

function rangeFault(range: string, { least, most, names = [] }: Unit): string | undefined {
  const [span = "", step, ...moreSteps] = range.split("/");
  const ends = span.split("-");
  const isAll = ends[0] === "*" || ends[0] === "?";
  const bounds = isAll
    ? []
    : ends.map((end) =>
        names.includes(end.toLowerCase()) ? `${least + names.indexOf(end.toLowerCase())}` : end,
      );
  if (bounds.length > 2) return `too many hyphens: ${range}`;
  if (moreSteps.length > 0) return `too many slashes: ${range}`;
  const word = [...bounds, step ?? "1"].find((each) => !/^\+?\d+$/.test(each));
  if (word !== undefined)
    return `failed to parse int from ${word}: strconv.Atoi: parsing ${JSON.stringify(word)}: invalid syntax`;
  const [start = least, end = step || isAll ? most : start] = bounds.map(Number);
  if (start < least) return `beginning of range (${start}) below minimum (${least}): ${range}`;
  if (end > most) return `end of range (${end}) above maximum (${most}): ${range}`;
  if (start > end) return `beginning of range (${start}) beyond end of range (${end}): ${range}`;
  return Number(step) === 0 ? `step of range should be a positive number: ${range}` : undefined;
}
