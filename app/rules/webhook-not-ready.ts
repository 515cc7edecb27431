import { byCause, refusedFor, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { labelOf } from "../deployment/objects.ts";
import { lamp, lampCrd, WEBHOOK } from "./manual-examples.ts";
import type { Rule } from "./rule.ts";

export const webhookNotReady: Rule = {
  name: "webhook-not-ready",
  manual: {
    summary: "An object must pass a webhook whose pod is not running.",
    explanation:
      "An admission or conversion webhook takes effect as soon as it is written, and Helm does not wait for its pod. Helm 4 writes webhook configurations before all custom resources. Helm 3 sorts both together, alphabetically by kind.",
    example: {
      "crds/lamp.yaml": lampCrd(),
      "templates/webhook.yaml": WEBHOOK,
      "templates/lamp.yaml": lamp(),
    },
  },
  find({ trace, failures }) {
    const blocked = refusedFor(failures, "admission-webhook", "conversion-webhook");
    return byCause(blocked, ({ cause: { refusal } }) =>
      refusal.blocker ? labelOf(refusal.blocker) : refusal.reason,
    ).map(({ key, first, all }) => {
      const { reason, blocker } = first.cause.refusal;
      const subjects = subjectsOf(all);
      const providers = trace.objects.filter(({ label }) => label === key);
      const webhook =
        reason === "conversion-webhook"
          ? `the conversion webhook of ${blocker?.name}`
          : `the webhook ${blocker?.name}`;
      const own = providers.length > 0;
      return {
        severity: "error",
        key,
        message: `${named(subjects).names} must pass ${webhook}, ${own ? "whose pod is not up yet" : "which has no pod behind it"}`,
        why: own
          ? `${trace.deployer.name} does not wait for pods between one write and the next. The webhook takes effect at once, and refuses every request until its pod is ready.`
          : "The webhook is in the cluster and fails closed, and no pod is behind its Service.",
        advice: own
          ? "Install in two phases with a wait between them, or make the resource a post-install hook and pass --wait."
          : "Bring the webhook's server back, or delete the webhook if it is a leftover.",
        assumes: own
          ? `that no pod becomes ready while ${trace.deployer.name} is writing`
          : "that the cluster files show the webhook's Service and pods, if it has any",
        subjects,
        providers,
        failures: all,
      };
    });
  },
};
