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

export const dnsLabel = rule(
  LABEL,
  63,
  `a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and ${ENDS}`,
  ["my-name", "123-abc"],
);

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
