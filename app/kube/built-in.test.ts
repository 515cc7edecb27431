import { expect, test } from "vitest";
import { InputError } from "../errors/input.ts";
import { ApiServer } from "./api-server.ts";
import { builtInLife, isBuiltInGroup, parseKubeVersion } from "./built-in.ts";

test.each([
  ["1.34", "1.34.0", 34],
  ["v1.34.3", "1.34.3", 34],
  ["1.30.2-gke.1", "1.30.2-gke.1", 30],
  ["1.40", "1.40.0", 36],
])("%s is Kubernetes %s", (text, full, minor) => {
  expect(parseKubeVersion(text)).toMatchObject({ full, minor });
});

test.each(["1.15", "2.0", "latest", ""])("%j is not a version that is modelled", (text) => {
  expect(() => parseKubeVersion(text)).toThrow(InputError);
});

test.each([
  ["apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", "1.21", "1.22", "apiextensions.k8s.io/v1"],
  ["extensions/v1beta1", "Ingress", "1.21", "1.22", "networking.k8s.io/v1"],
  ["autoscaling/v2beta2", "HorizontalPodAutoscaler", "1.25", "1.26", "autoscaling/v2"],
  ["flowcontrol.apiserver.k8s.io/v1beta2", "FlowSchema", "1.28", "1.29", "flowcontrol.apiserver.k8s.io/v1"],
  ["policy/v1beta1", "PodSecurityPolicy", "1.24", "1.25", undefined],
])("%s %s is served until %s", (apiVersion, kind, until, removedIn, replacement) => {
  const life = builtInLife(apiVersion, kind);
  expect([life.until, life.removedIn, life.replacement]).toEqual([until, removedIn, replacement]);
  expect(new ApiServer(until).resolve(apiVersion, kind).by).toBe("built-in");
  expect(new ApiServer(removedIn).resolve(apiVersion, kind)).toBeUndefined();
});

test("a kind that was gone before 1.16 still has a replacement", () => {
  expect(builtInLife("extensions/v1beta1", "Deployment")).toMatchObject({
    removedIn: "1.16",
    replacement: "apps/v1",
  });
});

test("discovery lists the kinds of subresources, which cannot be written", () => {
  const server = new ApiServer("1.34");
  expect(server.apiVersions()).toEqual(expect.arrayContaining(["v1", "apps/v1", "apps/v1/Scale"]));
  expect(server.resolve("apps/v1", "Scale")).toBeUndefined();
});

test("a group under k8s.io need not be built in", () => {
  expect(["", "apps", "gateway.networking.k8s.io"].map(isBuiltInGroup)).toEqual([true, true, false]);
});
