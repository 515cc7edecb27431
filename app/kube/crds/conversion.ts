import { at, type Json, textAt, textsAt } from "../../json/value.ts";
import { isBetaCrd, readCrd } from "../crd.ts";
import { Field } from "../field.ts";
import { dns1035Label } from "../names.ts";
import type { FieldProblem, KubeObject } from "../types.ts";

const STRATEGIES = ["None", "Webhook"];

export function validateConversion(crd: KubeObject): FieldProblem[] {
  const conversion = at(crd, "spec", "conversion");
  const beta = isBetaCrd(crd);
  const field = Field.at("spec", "conversion");
  const configPath = beta ? ["webhookClientConfig"] : ["webhook", "clientConfig"];
  const reviewPath = [...(beta ? [] : ["webhook"]), "conversionReviewVersions"];
  const configField = field.child(...configPath).renamed("spec.conversion.webhookClientConfig");
  const reviewField = field.child(...reviewPath).renamed("spec.conversion.conversionReviewVersions");
  const [config, reviews] = [at(conversion, ...configPath), textsAt(conversion, ...reviewPath)];

  const problems: FieldProblem[] = [];
  const [strategy, strategyField] = [textAt(conversion, "strategy"), field.child("strategy")];
  if (strategy !== "None" && at(crd, "spec", "preserveUnknownFields") === true)
    problems.push(strategyField.invalid(strategy, "must be None if spec.preserveUnknownFields is true"));
  if (!strategy) problems.push(strategyField.required());
  else if (!STRATEGIES.includes(strategy)) problems.push(strategyField.unsupported(strategy, STRATEGIES));

  if (strategy !== "Webhook") {
    const unwanted = "should not be set when strategy is not set to Webhook";
    if (config) problems.push(configField.forbidden(unwanted));
    if (reviews.length > 0) problems.push(reviewField.forbidden(unwanted));
    return problems;
  }
  if (config) problems.push(...validateClientConfig(config, configField));
  else problems.push(configField.required("required when strategy is set to Webhook"));
  if (reviews.length === 0 && !beta) problems.push(reviewField.required());
  for (const [index, review] of reviews.entries()) {
    const complaints = reviews.indexOf(review) < index ? ["duplicate version"] : dns1035Label(review);
    problems.push(...complaints.map((words) => reviewField.next(index).invalid(review, words)));
  }
  if (reviews.length > 0 && !reviews.includes("v1") && !reviews.includes("v1beta1"))
    problems.push(reviewField.invalid(reviews, "must include at least one of v1, v1beta1"));
  return problems;
}

/** From 1.31 a placeholder for a certificate may not replace a bundle that was usable, or absent. */
export function validateCaBundleChange(crd: KubeObject, live: KubeObject, minor: number): FieldProblem[] {
  const [bundle = "", before = ""] = [crd, live].map((each) =>
    textAt(readCrd(each).conversionWebhook, "caBundle"),
  );
  if (minor < 31 || !isPlaceholderBundle(bundle) || isPlaceholderBundle(before)) return [];
  const field = Field.at("spec", "conversion", "webhook", "clientConfig", "caBundle");
  const why = "unable to load root certificates: unable to parse bytes as PEM block";
  return [field.renamed("spec.conversion.webhookClientConfig.caBundle").invalid(bundle, why)];
}

/** Such as `Cg==`, a lone newline, which operators' scaffolding once wrote. */
function isPlaceholderBundle(base64: string): boolean {
  const tooShortForPem = 40;
  return base64 !== "" && base64.length < tooShortForPem;
}

/** How a conversion or admission webhook is reached. */
export function validateClientConfig(config: Json | undefined, field: Field): FieldProblem[] {
  const [url, service] = [at(config, "url"), at(config, "service")];
  if (isAbsent(url) === isAbsent(service))
    return [field.required("exactly one of url or service is required")];
  if (typeof url === "string") {
    const scheme = /^([a-z][a-z0-9+.-]*):/i.exec(url)?.[1]?.toLowerCase() ?? "";
    const words = "'https' is the only allowed URL scheme; desired format: https://host[/path]";
    return scheme === "https" ? [] : [field.child("url").invalid(scheme, words)];
  }
  const place = field.child("service");
  const problems = ["name", "namespace"]
    .filter((key) => !at(service, key))
    .map((key) => place.child(key).required());
  const [port, path] = [at(service, "port"), textAt(service, "path")];
  if (typeof port === "number" && (port < 1 || port > 65535))
    problems.push(
      place.child("port").invalid(port, "port is not valid: must be between 1 and 65535, inclusive"),
    );
  if (path && !path.startsWith("/"))
    problems.push(place.child("path").invalid(path, "must start with a '/'"));
  return problems;
}

function isAbsent(value: Json | undefined): boolean {
  return value === undefined || value === null;
}
