import type { Flag } from "../flags/table.ts";
import { COMMANDS, type Command } from "./commands.ts";

const CHART = "CHART is a chart's folder, or a .tgz, .tar or .zip file that holds one.";
const EXIT_STATUS = `Exit status:
  0  no error
  1  an error finding, or a chart that does not render
  2  input that cannot be read or is past a limit`;

export function overview(): string {
  const width = Math.max(...COMMANDS.map(({ name, usage }) => `${name} ${usage}`.length));
  const commands = COMMANDS.map(
    ({ name, usage, summary }) => `  ${`${name} ${usage}`.padEnd(width)}  ${summary}`,
  );
  return `Stowage predicts what Helm, Argo CD, Flux or kubectl will do with a chart, without a cluster.

Usage: stowage COMMAND [flags]

Commands:
${commands.join("\n")}

${CHART}
\`stowage COMMAND --help\` lists a command's flags, and \`stowage --version\` prints the version.

Examples:
  stowage check ./shop -f production.yaml --explore
  stowage check shop-2.0.0.tgz --upgrade-from shop-1.4.0.tgz --helm 3
  stowage check --stack helmfile.yaml
  stowage check --all charts --since origin/main
  stowage fix ./shop --out fixed

${EXIT_STATUS}
`;
}

export function commandHelp({ name, usage, summary, flags }: Command): string {
  const sections = Object.entries(flags).map(
    ([heading, list]) =>
      `${heading}:\n${list
        .filter((flag) => flag.help)
        .map(flagLine)
        .join("\n")}`,
  );
  const synopsis = `Usage: stowage ${`${name} ${usage}`.trim()} [flags]`;
  return `${[`${summary}.`, synopsis, ...(usage ? [CHART] : []), ...sections].join("\n\n")}\n`;
}

function flagLine({ name, short, argument = "", help }: Flag): string {
  return `  ${short ? `-${short},` : "   "} ${`--${name} ${argument}`.padEnd(29)} ${help}`;
}
