import { type Environment, method } from "../../gotemplate/functions.ts";
import { type GoList, type Value, typed } from "../../gotemplate/value.ts";
import type { HelmVersion, RenderContext } from "../types.ts";
import { HELM_TRAITS } from "../versions.ts";
import { noteQuestion } from "./helm-run.ts";
import { offlineApis } from "./offline-apis.ts";
import { Struct } from "./struct.ts";

export interface KubeVersion {
  /** `.Capabilities.KubeVersion.Version` */
  version: string;
  /** Without a vendor's suffix, such as `-gke.1`. */
  plain: string;
  major: string;
  minor: string;
}

export function kubeVersionOf({ kubeVersion, offline }: RenderContext, helm: HelmVersion): KubeVersion {
  const full = `v${kubeVersion.replace(/^v/, "")}`;
  const [plain = full, major = "", minor = ""] = /^v(\d+)\.(\d+)(?:\.\d+)*/.exec(full) ?? [];
  return {
    version: offline && !HELM_TRAITS[helm].templates.keepsVendorSuffix ? plain : full,
    plain,
    major,
    minor,
  };
}

export function apisOf({ offline, apiVersions }: RenderContext, helm: HelmVersion): string[] {
  return offline ? [...offlineApis(helm), ...apiVersions] : [...apiVersions];
}

/** `.Capabilities` */
export function capabilitiesObject(context: RenderContext, helm: HelmVersion): Value {
  const { version, templates } = HELM_TRAITS[helm];
  const APIVersions = versionSet(apisOf(context, helm), templates.package, context);
  const kube = kubeVersionOf(context, helm);
  const name = `*${templates.package}.Capabilities`;
  if (templates.tiller)
    return new Struct(
      { name },
      { APIVersions, KubeVersion: serverInfo(kube), TillerVersion: tillerVersion(version) },
    );
  const KubeVersion = kubeVersionObject(kube, templates.package, templates.keepsVendorSuffix);
  const methods = { Copy: method([], (capabilities: Value) => capabilities) };
  return new Struct(
    { name, methods },
    { KubeVersion, APIVersions, HelmVersion: buildInfo(version, templates.build) },
  );
}

function versionSet(served: string[], goPackage: string, { onApisListed }: RenderContext): GoList {
  const known = new Set(served);
  const has = (_list: Value, api: string, environment: Environment): boolean => {
    noteQuestion(environment, { by: "capabilities", api, found: known.has(api) });
    return known.has(api);
  };
  const watched = new Proxy(served, {
    get(list, key): unknown {
      if (key !== "type") onApisListed?.();
      return Reflect.get(list, key);
    },
  });
  return typed(
    { name: `${goPackage}.VersionSet`, methods: new Map([["Has", method(["string"], has)]]) },
    watched,
  );
}

function kubeVersionObject(kube: KubeVersion, goPackage: string, keepsSuffix: boolean): Value {
  const methods = {
    String: method([], () => (keepsSuffix ? kube.plain : kube.version)),
    GitVersion: method([], () => kube.version),
  };
  return new Struct(
    { name: `${goPackage}.KubeVersion`, methods },
    {
      Version: kube.version,
      ...(keepsSuffix && { normalizedVersion: kube.plain }),
      Major: kube.major,
      Minor: kube.minor,
    },
  );
}

function buildInfo(version: string, build: Readonly<Record<string, string>>): Value {
  const fields = { Version: `v${version}`, GitCommit: "", GitTreeState: "clean", ...build };
  const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
  return new Struct({ name: "version.BuildInfo", jsonKey: (name) => `${snakeCase(name)}?` }, fields);
}

function serverInfo({ version, major, minor }: KubeVersion): Value {
  const build = {
    GitCommit: "",
    GitTreeState: "clean",
    BuildDate: "",
    GoVersion: "",
    Compiler: "gc",
    Platform: "linux/amd64",
  };
  return new Struct(
    { name: "*version.Info", text: version },
    { Major: major, Minor: minor, GitVersion: version, ...build },
  );
}

function tillerVersion(version: string): Value {
  const type = { name: "*version.Version", text: `sem_ver:"v${version}" git_tree_state:"clean" ` };
  return new Struct(type, { SemVer: `v${version}`, GitCommit: "", GitTreeState: "clean" });
}
