/** A password or token in an address stays out of reports. */
export function shownAddress(address: string): string {
  return address.replace(/(?<=:\/\/)[^/@]*@/, "").replace(/\?.*/s, "");
}
