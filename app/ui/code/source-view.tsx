import { openSearchPanel } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { Button } from "../controls/button.tsx";
import { editorBasics, yamlColours } from "./editor-setup.ts";

const markLine = StateEffect.define<number | undefined>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects }) {
    const effect = effects.find((candidate) => candidate.is(markLine));
    if (!effect) return marks;
    const start: number | undefined = effect.value;
    return Decoration.set(start === undefined ? [] : Decoration.line({ class: "marked-line" }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A template is not YAML yet, so only its actions are coloured. */
const actions = new MatchDecorator({
  regexp: /\{\{.*?\}\}/g,
  decoration: Decoration.mark({ attributes: { style: "color: var(--accent)" } }),
});

const templateColours = ViewPlugin.define(
  (view) => ({
    marks: actions.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = actions.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

interface Props {
  /** The pane's heading, and any controls. */
  title: ReactNode;
  label: string;
  text: string;
  language: "yaml" | "template";
  /** Marked, and scrolled into view. */
  line?: number;
  /** The user put the cursor on this line. */
  onLine?(line: number): void;
}

/** Read-only text of any length: CodeMirror draws only the lines in view. */
export function SourceView({ title, label, text, language, line, onLine }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const reportLine = useEffectEvent((number: number) => onLine?.(number));

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        editorBasics(label),
        language === "yaml" ? yamlColours() : templateColours,
        EditorState.readOnly.of(true),
        EditorView.lineWrapping,
        markedLine,
        EditorView.updateListener.of(({ selectionSet, state }) => {
          if (selectionSet) reportLine(state.doc.lineAt(state.selection.main.head).number);
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, text, language]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const { doc } = view.state;
    const start = line === undefined ? undefined : doc.line(Math.min(Math.max(line, 1), doc.lines)).from;
    const scroll =
      start === undefined || view.hasFocus ? [] : [EditorView.scrollIntoView(start, { y: "center" })];
    view.dispatch({ effects: [markLine.of(start), ...scroll] });
  }, [label, text, language, line]);

  return (
    <div className="editor-pane">
      <div className="editor-title">
        {title}
        <Button
          variant="quiet"
          icon={Search}
          aria-label={`Search in ${label}`}
          onClick={() => editor.current && openSearchPanel(editor.current)}
        />
      </div>
      <div ref={parent} className="editor" />
    </div>
  );
}
