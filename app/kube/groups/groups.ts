import { admissionRegistration } from "./admission-registration.ts";
import { apiRegistration } from "./api-registration.ts";
import { apps } from "./apps.ts";
import { autoscaling } from "./autoscaling.ts";
import { batch } from "./batch.ts";
import { claims } from "./core/claims.ts";
import { configuration } from "./core/configuration.ts";
import { namespaces } from "./core/namespaces.ts";
import { podDefaults } from "./core/pod-defaults.ts";
import { pods } from "./core/pod.ts";
import { serviceDefaults } from "./core/service-defaults.ts";
import { services } from "./core/service.ts";
import { endpoints } from "./discovery.ts";
import type { Defaults, Group, Strategy } from "./group.ts";
import { ingresses } from "./ingress.ts";
import { networkPolicies } from "./network-policy.ts";
import { policy } from "./policy.ts";
import { rbac } from "./rbac.ts";
import { scheduling } from "./scheduling.ts";
import { storage } from "./storage.ts";

const GROUPS: Group[] = [
  admissionRegistration,
  apiRegistration,
  apps,
  autoscaling,
  batch,
  claims,
  configuration,
  endpoints,
  ingresses,
  namespaces,
  networkPolicies,
  podDefaults,
  pods,
  policy,
  rbac,
  scheduling,
  serviceDefaults,
  services,
  storage,
];

/** By kind: no two of these groups share one. */
export const STRATEGIES = new Map<string, Strategy>(
  GROUPS.flatMap(({ kinds = {} }) => Object.entries(kinds)),
);

export const DEFAULTS = new Map<string, Defaults>(
  GROUPS.flatMap(({ defaults = {} }) => Object.entries(defaults)),
);
