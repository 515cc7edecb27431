import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { editorBasics, yamlColours } from "../code/editor-setup.ts";
import type { ValuesFault } from "./values-fault.ts";

interface Props {
  text: string;
  fault: ValuesFault | undefined;
  onChange(text: string): void;
}

export function ValuesEditor({ text, fault, onChange }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const reportChange = useEffectEvent((typed: string) => typed !== text && onChange(typed));

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        editorBasics("Your values"),
        yamlColours(),
        history(),
        lintGutter(),
        placeholder("# YAML, as in a file for -f"),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) reportChange(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    if (view.state.doc.toString() !== text)
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    const { doc } = view.state;
    const diagnostics = (fault ? [fault] : []).map(({ line, message, severity }) => {
      const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
      return { from, to, message, severity };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [text, fault]);

  return <div ref={parent} className="editor" />;
}
