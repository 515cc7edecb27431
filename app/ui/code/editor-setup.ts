import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import "./code.css";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--note)" },
  { tag: tags.string, color: "var(--ok)" },
  { tag: [tags.comment, tags.meta], color: "var(--text-muted)" },
  { tag: [tags.labelName, tags.typeName], color: "var(--accent)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--text-sm)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", paddingRight: "8px" },
  ".cm-placeholder": { color: "var(--text-muted)" },
  ".cm-tooltip": { border: "1px solid var(--border-strong)", background: "var(--surface)" },
  ".cm-textfield, .cm-button": {
    border: "1px solid var(--border-strong)",
    borderRadius: "4px",
    background: "none",
    fontSize: "inherit",
  },
  ".cm-search label, .cm-search [name=select]": { display: "none" },
  ".cm-panel.cm-search [name=close]": {
    top: "4px",
    width: "24px",
    height: "24px",
    fontSize: "16px",
    textAlign: "center",
  },
  ".cm-searchMatch": { background: "var(--accent-soft)", outline: "1px solid var(--border-strong)" },
  ".cm-searchMatch-selected": { outline: "2px solid var(--accent)" },
  ".cm-panels": { borderColor: "var(--border)", background: "var(--surface)", color: "var(--text)" },
});

export function editorBasics(label: string): Extension {
  return [
    theme,
    lineNumbers(),
    // Only the lines in view are drawn, so the browser's own search would miss the rest.
    search({ top: true }),
    keymap.of(searchKeymap),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export function yamlColours(): Extension {
  return [yaml(), syntaxHighlighting(colours)];
}
