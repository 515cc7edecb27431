import { OPERATION_FLAGS, RENDER_FLAGS, IGNORED_FLAGS, type Flag } from "../flags/table.ts";
import type { Arguments } from "./arguments.ts";

export interface Command {
  name: string;
  usage: string;
  summary: string;
  /** How many positional words it takes. */
  operands: [fewest: number, most: number];
  /** By the heading that `--help` gives them. */
  flags: Record<string, Flag[]>;
  /** Accepted, so that a Helm command's flags can be pasted, but not listed. */
  tolerated: Flag[];
  /** `run` gives the exit status. */
  load(): Promise<{ run(args: Arguments): Promise<number> }>;
}

const PICK: Flag = {
  name: "pick",
  argument: "PATH",
  help: "which chart, where the archive or folder holds several",
};
const EXPLORE: Flag[] = [
  { name: "explore", help: "also flip each switch that the templates test, up to 200" },
  { name: "explore-all", help: "the same, however many there are and however long it takes" },
  { name: "explore-seconds", argument: "N", help: "the same, for at most N seconds; --explore has 60" },
];
const COMPARE: Flag = {
  name: "compare",
  argument: "CHART",
  help: "the source it was built from, to find CRDs lost in packaging",
};
const CHARTS: Flag = {
  name: "charts",
  argument: "DIR",
  help: "where to find charts that are named by repository and version",
};
const STACK: Flag[] = [
  { name: "stack", argument: "PATH", help: "a helmfile, or a file or folder of Argo CD or Flux objects" },
  { name: "environment", argument: "NAME", help: "the helmfile's environment" },
  { name: "root", argument: "DIR", help: "the repository's root (default: the checkout around PATH)" },
];
const MANY: Flag[] = [
  { name: "all", argument: "DIR", help: "every chart below DIR, with each of its ci/*-values.yaml" },
  {
    name: "since",
    argument: "GIT-REF",
    help: "only what changed, and each also as an upgrade from that ref",
  },
  { name: "changed", help: "the arguments are changed files: check the charts that they affect" },
];
const PORT: Flag = {
  name: "port",
  argument: "N",
  help: "the port on 127.0.0.1 (default 4173; 0 for any free one)",
};
const SCENARIO: Record<string, Flag[]> = {
  "Release and values": RENDER_FLAGS,
  Operation: [
    {
      name: "declared-in",
      argument: "FILE",
      help: "an Application or HelmRelease, for its deployer, options and values",
    },
    {
      name: "upgrade-from",
      argument: "CHART",
      help: "predict an upgrade from this chart, or from the stack at this path",
    },
    ...OPERATION_FLAGS,
    { name: "prerequisite", argument: "PATH", help: "a chart or folder whose CRDs the cluster has" },
    { name: "prerequisite-set", argument: "K=V", help: "a value of the --prerequisite before it" },
  ],
  Settings: [
    { name: "config", argument: "FILE", help: "use this file, and not the nearest .stowage.yaml" },
    { name: "no-config", help: "use no .stowage.yaml" },
  ],
};

/** For a command that takes a chart or a stack. */
function scenarioFlags(own: Command["flags"][string]): Command["flags"] {
  return { Flags: [...own, COMPARE, PICK, CHARTS], "A stack, in place of CHART": STACK, ...SCENARIO };
}

export const COMMANDS: Command[] = [
  {
    name: "check",
    usage: "CHART…",
    summary: "Predict an install, upgrade, rollback or uninstall, and explain each problem",
    operands: [0, Infinity],
    flags: {
      Flags: [
        { name: "format", argument: "FORMAT", help: "text (default), json, markdown, sarif or junit" },
        { name: "write", argument: "FORMAT=FILE", help: "also write this format to a file" },
        {
          name: "category",
          argument: "NAME",
          help: "what code scanning files the SARIF under (default: the path)",
        },
        {
          name: "fail-on",
          argument: "LEVEL",
          help: "exit with 1 on an error (default), or on a warning too",
        },
        { name: "ignore", argument: "RULE", help: "leave out a rule's findings" },
        {
          name: "all-deployers",
          help: "give the verdict of every deployer in JSON too, and for each of many charts",
        },
        ...EXPLORE,
        COMPARE,
        PICK,
        CHARTS,
      ],
      "Many charts": MANY,
      "A stack, in place of CHART": STACK,
      ...SCENARIO,
    },
    tolerated: IGNORED_FLAGS,
    load: () => import("./check.ts"),
  },
  {
    name: "fix",
    usage: "CHART --out DIR",
    summary: "Write the fixed chart, a patch and a script that applies it all",
    operands: [1, 1],
    flags: scenarioFlags([{ name: "out", argument: "DIR", help: "a new or empty folder to write to" }]),
    tolerated: IGNORED_FLAGS,
    load: () => import("./fix.ts"),
  },
  {
    name: "link",
    usage: "CHART",
    summary: "Print a link that holds the report",
    operands: [1, 1],
    flags: scenarioFlags([
      {
        name: "base",
        argument: "URL",
        help: "where the page is hosted (default: that of `stowage serve`)",
      },
      ...EXPLORE,
    ]),
    tolerated: IGNORED_FLAGS,
    load: () => import("./link.ts"),
  },
  {
    name: "template",
    usage: "[NAME] CHART",
    summary: "Print what `helm template` prints",
    operands: [1, 2],
    flags: {
      Flags: [
        { name: "include-crds", help: "print crds/ too" },
        { name: "skip-tests", help: "leave out test hooks" },
        { name: "show-only", short: "s", argument: "FILE", help: "print only this template" },
        { name: "is-upgrade", help: "render with .Release.IsUpgrade" },
        PICK,
        CHARTS,
      ],
      "Release and values": RENDER_FLAGS,
    },
    tolerated: [...IGNORED_FLAGS, ...OPERATION_FLAGS],
    load: () => import("./template.ts"),
  },
  {
    name: "snapshot",
    usage: "> cluster.yaml",
    summary: "Print what --cluster takes, read through your own kubectl",
    operands: [0, 0],
    flags: {
      Flags: [
        { name: "context", argument: "NAME", help: "kubectl's context (default: the current one)" },
        { name: "kubeconfig", argument: "FILE", help: "kubectl's configuration" },
      ],
    },
    tolerated: [],
    load: () => import("./snapshot.ts"),
  },
  {
    name: "pull",
    usage: "--stack PATH --charts DIR",
    summary: "Fetch a stack's missing charts with your own `helm pull`",
    operands: [0, 0],
    flags: { Flags: [...STACK, CHARTS] },
    tolerated: [],
    load: () => import("./pull.ts"),
  },
  {
    name: "open",
    usage: "[CHART]",
    summary: "Serve the page with a chart and its scenario loaded",
    operands: [0, 1],
    flags: { Flags: [PORT, COMPARE, PICK, CHARTS], "A stack, in place of CHART": STACK, ...SCENARIO },
    tolerated: IGNORED_FLAGS,
    load: () => import("./open.ts"),
  },
  {
    name: "serve",
    usage: "",
    summary: "Serve the page on this machine",
    operands: [0, 0],
    flags: {
      Flags: [PORT],
    },
    tolerated: [],
    load: () => import("./serve.ts"),
  },
];
