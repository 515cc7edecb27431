/** Gives the server's complaints about a name: none for a good one. */
export type NameRule = (name: string) => string[];

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const QUALIFIED = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ENDS = "must start and end with an alphanumeric character";

function rule(pattern: string, longest: number, words: string, examples: string[]): NameRule {
  const expression = new RegExp(`^(?:${pattern})$`);
  const quoted = examples.map((example) => `'${example}', `).join(" or ");
  return (name) => {
    const complaints = name.length > longest ? [`must be no more than ${longest} characters`] : [];
    if (!expression.test(name))
      complaints.push(`${words} (e.g. ${quoted}regex used for validation is '${pattern}')`);
    return complaints;
  };
}

export const dnsSubdomain = rule(
  `${LABEL}(\\.${LABEL})*`,
  253,
  `a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and ${ENDS}`,
  ["example.com"],
);

const labelCharacters = rule(
  LABEL,
  63,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ENDS}`,
  ["my-name", "123-abc"],
);

export const dnsLabel: NameRule = (name) =>
  name.length <= 63 && name.includes(".") && dnsSubdomain(name).length === 0
    ? ["must not contain dots"]
    : labelCharacters(name);

/** A DNS label that starts with a letter. */
export const dns1035Label = rule(
  "[a-z]([-a-z0-9]*[a-z0-9])?",
  63,
  "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
  ["my-name", "abc-123"],
);

export const labelValue = rule(
  `(${QUALIFIED})?`,
  63,
  `a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`,
  ["MyValue", "my_value", "12345"],
);

const QUALIFIED_WORDS = `must consist of alphanumeric characters, '-', '_' or '.', and ${ENDS}`;
const namePart = rule(QUALIFIED, 63, QUALIFIED_WORDS, ["MyName", "my.name", "123-abc"]);

const WELL_FORMED_KEY = new RegExp(`^(?:${LABEL}(\\.${LABEL})*/)?${QUALIFIED}$`);

/** The key of a label or annotation: a name, with a domain and a slash before it or not. */
export const qualifiedName: NameRule = (key) => {
  if (key.length <= 63 && WELL_FORMED_KEY.test(key)) return [];
  const parts = key.split("/");
  if (parts.length > 2)
    return namePart("/").map(
      (words) =>
        `a qualified name ${words} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')`,
    );
  const [name = "", prefix] = parts.reverse();
  const inPrefix = prefix === undefined ? [] : prefix ? dnsSubdomain(prefix) : ["must be non-empty"];
  const inName = [...(name ? [] : ["must be non-empty"]), ...namePart(name)];
  return [...inPrefix.map((words) => `prefix part ${words}`), ...inName.map((words) => `name part ${words}`)];
};

/** The loosest rule: the name must be usable in a URL. */
export const pathSegment: NameRule = (name) =>
  name === "." || name === ".."
    ? [`may not be '${name}'`]
    : ["/", "%"].filter((sign) => name.includes(sign)).map((sign) => `may not contain '${sign}'`);

/** For a name that more is added to, and so may end in a dash. */
export function asPrefix(nameRule: NameRule): NameRule {
  return (name) => nameRule(name.replace(/(?<=.)-$/, "a"));
}

/** A host, such as `*.example.com`. */
export const wildcardDomain = rule(
  `\\*\\.${LABEL}(\\.${LABEL})*`,
  253,
  "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
  ["*.example.com"],
);

const keyCharacters = rule(
  "[-._a-zA-Z0-9]+",
  253,
  "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
  ["key.name", "KEY_NAME", "key-name"],
);

function notRelative(name: string): string[] {
  if (name === "." || name === "..") return [`must not be '${name}'`];
  return name.startsWith("..") ? ["must not start with '..'"] : [];
}

/** A key of a ConfigMap or Secret. */
export const configKey: NameRule = (key) => [...keyCharacters(key), ...notRelative(key)];

const variableCharacters = rule(
  "[-._a-zA-Z][-._a-zA-Z0-9]*",
  Infinity,
  "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', and must not start with a digit",
  ["my.env-name", "MY_ENV.NAME", "MyEnvName1"],
);

export function variableName(minor: number): NameRule {
  if (minor < 32) return (name) => [...variableCharacters(name), ...notRelative(name)];
  return (name) =>
    /^[ -<>-~]*$/.test(name)
      ? []
      : ["a valid environment variable name must consist only of printable ASCII characters other than '='"];
}

export const headerName = rule(
  "[-A-Za-z0-9]+",
  Infinity,
  "a valid HTTP header must consist of alphanumeric characters or '-'",
  ["X-Header-Name"],
);

export const portName: NameRule = (name) =>
  [
    name.length > 15 && "must be no more than 15 characters",
    !/^[-a-z0-9]+$/.test(name) && "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)",
    !/[a-z]/.test(name) && "must contain at least one letter (a-z)",
    name.includes("--") && "must not contain consecutive hyphens",
    /^-|-$/.test(name) && "must not begin or end with a hyphen",
  ].filter((words) => words !== false);

export function serviceName(minor: number): NameRule {
  return minor >= 36 ? dnsLabel : dns1035Label;
}

/** The name of a controller, such as `example.com/ingress`. */
export const domainPrefixedPath: NameRule = (name) => {
  const [, domain, path = ""] = /^([^/]+)\/(.+)$/s.exec(name) ?? [];
  if (domain === undefined) return ['must be a domain-prefixed path (such as "acme.io/foo")'];
  return [...dnsSubdomain(domain), ...httpPath(path)];
};

const HTTP_PATH = "[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+";

function httpPath(path: string): string[] {
  return new RegExp(`^${HTTP_PATH}$`).test(path)
    ? []
    : [`Invalid path (regex used for validation is '${HTTP_PATH}')`];
}
