import { fn, GoError, method, type FunctionTable, type GoFunction } from "../gotemplate/functions.ts";
import { GoStruct, SizedInt, type Value } from "../gotemplate/value.ts";
import { meetsConstraint } from "./semver-constraint.ts";
import { compareVersions, parseVersion, type Version } from "./semver-version.ts";

const uint64 = (value: bigint): SizedInt => new SizedInt(value, "uint64");

function format({ major, minor, patch, prerelease, metadata }: Version): string {
  return `${major}.${minor}.${patch}${prerelease && `-${prerelease}`}${metadata && `+${metadata}`}`;
}

class SemanticVersion extends GoStruct {
  override readonly methods = METHODS;

  constructor(
    readonly version: Version,
    readonly original: string,
    readonly typeName = "*semver.Version",
  ) {
    super();
  }

  fields(): ReadonlyMap<string, Value> {
    const { major, minor, patch, prerelease, metadata } = this.version;
    const numbers = { major: uint64(major), minor: uint64(minor), patch: uint64(patch) };
    return new Map(Object.entries({ ...numbers, pre: prerelease, metadata, original: this.original }));
  }

  override text(): string {
    return format(this.version);
  }

  override marshal(): Value {
    return this.text();
  }

  /** Go returns these by value, and keeps a leading "v" in `Original`. */
  changed(change: Partial<Version>): SemanticVersion {
    const text = format({ ...this.version, ...change });
    return new SemanticVersion(
      parseVersion(text),
      (this.original.startsWith("v") ? "v" : "") + text,
      "semver.Version",
    );
  }
}

const getter = (get: (version: Version) => Value): GoFunction =>
  method([], (self: SemanticVersion) => get(self.version));

const increment = (next: (version: Version) => Partial<Version>): GoFunction =>
  method([], (self: SemanticVersion) =>
    self.changed({ ...next(self.version), prerelease: "", metadata: "" }),
  );

const comparison = (judge: (order: number) => Value): GoFunction =>
  method(["struct:*semver.Version"], (self: SemanticVersion, other) => {
    if (other instanceof SemanticVersion) return judge(compareVersions(self.version, other.version));
    throw new GoError("runtime error: invalid memory address or nil pointer dereference");
  });

const METHODS: ReadonlyMap<string, GoFunction> = new Map(
  Object.entries({
    Major: getter(({ major }) => uint64(major)),
    Minor: getter(({ minor }) => uint64(minor)),
    Patch: getter(({ patch }) => uint64(patch)),
    Prerelease: getter(({ prerelease }) => prerelease),
    Metadata: getter(({ metadata }) => metadata),
    String: getter(format),
    Original: method([], (self: SemanticVersion) => self.original),
    IncMajor: increment(({ major }) => ({ major: major + 1n, minor: 0n, patch: 0n })),
    IncMinor: increment(({ minor }) => ({ minor: minor + 1n, patch: 0n })),
    IncPatch: increment(({ patch, prerelease }) => ({ patch: prerelease ? patch : patch + 1n })),
    SetPrerelease: method(["string"], (self: SemanticVersion, prerelease) => self.changed({ prerelease })),
    SetMetadata: method(["string"], (self: SemanticVersion, metadata) => self.changed({ metadata })),
    Compare: comparison(BigInt),
    Equal: comparison((order) => order === 0),
    LessThan: comparison((order) => order < 0),
    LessThanEqual: comparison((order) => order <= 0),
    GreaterThan: comparison((order) => order > 0),
    GreaterThanEqual: comparison((order) => order >= 0),
  }),
);

export const SEMVER: FunctionTable = {
  semver: fn(["string"], (text) => new SemanticVersion(parseVersion(text), text)),
  semverCompare: fn(["string", "string"], meetsConstraint),
};
