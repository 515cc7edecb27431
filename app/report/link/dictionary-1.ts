/** Deflate's preset dictionary for version-1 links. */
export const DICTIONARY_1 = '{"formatVersion":1,"chart":{"name":"';
