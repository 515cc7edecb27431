// A release as written, with the templates that it inherits and its own `{{ }}` worked out.
import { STRING_MAP, type Value, typed } from "../../gotemplate/value.ts";
import { writePrettyYaml } from "../../goyaml/write.ts";
import { Struct } from "../../helm/render/struct.ts";
import { including } from "../../repository/files.ts";
import { baseName } from "../../repository/repository.ts";
import { type Entry, entryAt, fieldsOf, itemsAt, layered, textOf, valueOf, withFields } from "./entries.ts";
import { templateData } from "./environment.ts";
import { type Reading, Refusal } from "./reading.ts";
import { renderText } from "./render.ts";
import type { State } from "./state.ts";
import { readEntries } from "./yaml.ts";

const MAX_PASSES = 6;

/** A list that may also be written as its only item. */
function oneOrMore(entry: Entry | undefined): Entry[] {
  return !entry || Array.isArray(entry.content) ? itemsAt(entry) : [entry];
}

function withInherited({ content, reading }: State, release: Entry): Entry {
  const resolve = (entry: Entry, chain: string[], byDefault: Entry[] = []): Entry => {
    reading.limiter.step(100);
    const named = oneOrMore(entryAt(entry, "inherit")).flatMap((item) => {
      const name = entryAt(item, "template");
      return name ? [{ name, except: itemsAt(item, "except") }] : [];
    });
    const others = byDefault.filter(({ text }) => !named.some(({ name }) => name.text === text));
    const templates = [...others.map((name) => ({ name, except: [] })), ...named].map(({ name, except }) => {
      const template = entryAt(content, "templates", name.text);
      if (!template) throw new Refusal(name.at, `there is no release template "${name.text}" to inherit`);
      const whole = resolve(template, including(chain, name.text, name.at));
      return withFields(whole, Object.fromEntries(except.map(({ text }) => [text, undefined])));
    });
    return [...templates, entry].reduce((base, over) => layered(base, over, "append"));
  };
  return resolve(release, [], oneOrMore(entryAt(content, "defaultInherit")));
}

export function labelsOf(release: Entry): Map<string, string> {
  return new Map([...fieldsOf(entryAt(release, "labels"))].map(([key, label]) => [key, textOf(label)]));
}

export function releaseData({ content, environment, reading }: State, release: Entry): Value {
  const fields = {
    Name: textOf(release, "name"),
    Namespace: textOf(release, "namespace"),
    Labels: typed(STRING_MAP, labelsOf(release)),
    Chart: textOf(release, "chart"),
    ChartVersion: textOf(release, "version"),
    KubeContext: textOf(release, "kubeContext"),
  };
  return templateData(reading, environment, {
    Release: new Struct({ name: "state.releaseTemplateDataRelease" }, fields),
    KubeContext: textOf(content, "kubeContext"),
    Namespace: textOf(content, "namespace"),
    Chart: textOf(content, "chart"),
  });
}

export function resolveRelease(state: State, reading: Reading, written: Entry): Entry {
  const { content, folder } = state;
  const inherited = withInherited(state, written);
  const common = entryAt(content, "commonLabels");
  const release = withFields(inherited, {
    kubeContext: entryAt(inherited, "kubeContext") ?? entryAt(content, "helmDefaults", "kubeContext"),
    labels: common ? layered(entryAt(inherited, "labels"), common, "replace") : entryAt(inherited, "labels"),
  });

  let seen = release;
  const rendered = (text: string, { at }: Entry): string =>
    text.includes("{{") ? renderText(reading, text, at, folder, releaseData(state, seen)) : text;
  const deeply = (entry: Entry): Entry => {
    const { content: held } = entry;
    if (Array.isArray(held)) return { ...entry, content: held.map(deeply) };
    if (held instanceof Map)
      return { ...entry, content: new Map([...held].map(([key, it]) => [key, deeply(it)])) };
    const text = rendered(entry.text, entry);
    return text === entry.text ? entry : { ...entry, content: text, text };
  };
  const field = (key: string): Entry | undefined => {
    const entry = entryAt(release, key);
    return entry && deeply(entry);
  };
  const list = (...items: Entry[][]): Entry => ({ ...release, content: items.flat() });
  const fileName = (entry: Entry): Entry => (entry.content instanceof Map ? entry : deeply(entry));
  /** A map is rendered as YAML text, so that a template in it can write more than a string. */
  const template = (entry: Entry): Entry[] =>
    entry.content instanceof Map
      ? readEntries({ text: rendered(writePrettyYaml(valueOf(entry)), entry), placeOf: () => entry.at })
      : [deeply(entry)];

  // These may name each other, so they are rendered until none changes.
  for (let pass = 1, last = ""; ; pass++) {
    const keys = ["name", "namespace", "chart", "version", "labels"];
    seen = withFields(release, Object.fromEntries(keys.map((key) => [key, field(key)])));
    const now = JSON.stringify([keys.slice(0, -1).map((key) => textOf(seen, key)), [...labelsOf(seen)]]);
    if (now === last && !now.includes("{{")) break;
    if (pass === MAX_PASSES)
      throw new Refusal(written.at, "the release's templates refer to each other in a cycle");
    last = now;
  }
  const label = (text: string): Entry => ({ content: text, text, at: written.at });
  return withFields(seen, {
    labels: withFields(entryAt(seen, "labels") ?? { ...written, content: null }, {
      name: label(textOf(seen, "name")),
      namespace: label(textOf(seen, "namespace")),
      chart: label(baseName(textOf(seen, "chart"))),
    }),
    needs: field("needs"),
    wait: field("waitTemplate") ?? entryAt(release, "wait"),
    installed: field("installedTemplate") ?? entryAt(release, "installed"),
    condition: field("conditionTemplate") ?? entryAt(release, "condition"),
    values: list(
      itemsAt(release, "valuesTemplate").flatMap(template),
      itemsAt(release, "values").map(fileName),
    ),
    secrets: list(itemsAt(release, "secrets").map(fileName)),
    set: list(itemsAt(field("setTemplate")), itemsAt(release, "set")),
  });
}
