import type { GoFunction } from "../../gotemplate/functions.ts";
import { GoStruct, type Value, isTrue } from "../../gotemplate/value.ts";

export interface StructType {
  name: string;
  /** A field's key in JSON, where that is not its name. `?` at the end leaves it out when it is empty. */
  jsonKey?(field: string): string;
  methods?: Readonly<Record<string, GoFunction>>;
  /** What its `String` method gives. */
  text?: string;
}

/** One of Helm's structs, which hold plain data. */
export class Struct extends GoStruct {
  readonly typeName: string;
  override readonly methods: ReadonlyMap<string, GoFunction>;
  private readonly entries: ReadonlyMap<string, Value>;

  constructor(
    private readonly type: StructType,
    fields: Record<string, Value>,
  ) {
    super();
    const { name, methods = {}, text } = type;
    this.typeName = name;
    this.methods = new Map(Object.entries(methods));
    this.entries = new Map(Object.entries(fields));
    if (text !== undefined) this.text = () => text;
  }

  fields(): ReadonlyMap<string, Value> {
    return this.entries;
  }

  override marshal(): Map<string, Value> {
    const json = new Map<string, Value>();
    for (const [name, value] of super.marshal() as Map<string, Value>) {
      const key = this.type.jsonKey?.(name) ?? name;
      if (!key.endsWith("?") || isTrue(value)) json.set(key.replace("?", ""), value);
    }
    return json;
  }
}
