import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["trunc counts bytes", 'trunc 1 "é" | b64enc', "ww=="],
  ["abbrevboth marks both cuts", 'abbrevboth 5 10 "abcdefghijklmnopqr"', "...fghi..."],
  ["wrapWith cuts a long word", 'wrapWith 3 "/" "a bcdefg h"', "a/bcd/efg/h"],
  ["replace takes its text literally", 'replace "a" "$&" "ban"', "b$&n"],
  ["quote passes over nil", 'quote nil "a" 1', '"a" "1"'],
  ["splitn leaves the rest in the last part", 'splitn "," 2 "a,b,c"', "map[_0:a _1:b,c]"],
  ["upper maps one letter to one", 'upper "ßᾳ"', "ßᾼ"],
  ["a number joins the small letters after it", 'snakecase "HTTP20xOK"', "http_20x_ok"],
  ["camelcase evens out capitals", 'camelcase "HTTP_SERVER"', "HttpServer"],
  ["b64dec gives its error as its result", 'b64dec "YQ="', "illegal base64 data at input byte 3"],
  ["base32 is padded", 'b32enc "a"', "ME======"],
  ["clean keeps a leading ..", 'clean "a/../../b"', "../b"],
  [
    "a URL survives parsing and joining",
    'urlParse "s://u:p%40@h:1/a%20b?q#f" | urlJoin',
    "s://u:p%40@h:1/a%20b?q#f",
  ],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([
  ['substr 5 9 "abc"', "slice bounds out of range [5:3]"],
  ['repeat 999999999 "ab"', "limit"],
  ['urlParse "1.2.3.4:80"', "cannot contain colon"],
])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});
