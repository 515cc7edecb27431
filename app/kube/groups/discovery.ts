// Endpoints, and the slices that replace them.
import { dnsLabel } from "../names.ts";
import { validateEndpointIp } from "./addresses.ts";
import type { Group } from "./group.ts";
import { validatePort } from "./numbers.ts";
import type { Part } from "./part.ts";

function validateEndpoints(object: Part): void {
  for (const subset of object.items("subsets")) {
    const addresses = [...subset.items("addresses"), ...subset.items("notReadyAddresses")];
    if (addresses.length === 0) subset.required("must specify `addresses` or `notReadyAddresses`");
    for (const address of addresses) {
      validateEndpointIp(address.get("ip"));
      address.find("hostname")?.follows(dnsLabel);
    }
    const ports = subset.items("ports");
    for (const port of ports) {
      (ports.length > 1 ? port.need("name") : port.find("name"))?.follows(dnsLabel);
      validatePort(port.asDeclared().get("port"));
    }
  }
}

function validateSlice(slice: Part): void {
  const type = slice.need("addressType");
  type?.oneOf();
  for (const endpoint of slice.items("endpoints")) {
    const addresses = endpoint.need("addresses", "must contain at least 1 address");
    if (type?.text === "IPv4" || type?.text === "IPv6") addresses?.each().forEach(validateEndpointIp);
  }
  const names = new Set<string>();
  for (const port of slice.items("ports")) {
    const name = port.asDeclared().get("name");
    if (name.text) name.follows(dnsLabel);
    name.unique(names);
  }
}

export const endpoints: Group = {
  kinds: {
    Endpoints: { validate: validateEndpoints },
    EndpointSlice: {
      validate: validateSlice,
      validateUpdate: (slice, old) => slice.get("addressType").immutable(old.get("addressType")),
    },
  },
};
