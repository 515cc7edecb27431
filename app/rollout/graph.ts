/** A directed graph that answers "does this come before that?". Add all edges before asking. */
export class Graph<Node> {
  private readonly sources = new Map<Node, Node[]>();
  private readonly targets = new Map<Node, Node[]>();
  private solved?: { components: Map<Node, number>; ancestors: bigint[] };

  constructor(edges: Iterable<readonly [from: Node, to: Node]>) {
    for (const [from, to] of edges) {
      for (const node of [from, to])
        if (!this.sources.has(node)) {
          this.sources.set(node, []);
          this.targets.set(node, []);
        }
      this.sources.get(to)?.push(from);
      this.targets.get(from)?.push(to);
    }
  }

  precedes(from: Node, to: Node): boolean {
    const { components, ancestors } = this.solve();
    const [first, second] = [components.get(from), components.get(to)];
    return (
      first !== undefined && second !== undefined && ((ancestors[second] ?? 0n) >> BigInt(first)) % 2n === 1n
    );
  }

  /** Equal for the nodes of one cycle. */
  componentOf(node: Node): number | undefined {
    return this.solve().components.get(node);
  }

  isInCycle(from: Node, to: Node): boolean {
    return this.sources.has(from) && this.componentOf(from) === this.componentOf(to);
  }

  /** These nodes and all that precede them, each after its sources as far as cycles allow, and otherwise as given. */
  sorted(nodes: Iterable<Node>): Node[] {
    return finishing(nodes, this.sources, new Set());
  }

  /** Kosaraju's algorithm, which here meets each component after those that lead to it. */
  private solve(): NonNullable<Graph<Node>["solved"]> {
    if (this.solved) return this.solved;
    const [components, seen] = [new Map<Node, number>(), new Set<Node>()];
    const ancestors: bigint[] = [];
    for (const root of finishing(this.sources.keys(), this.targets, new Set()).reverse()) {
      const members = finishing([root], this.sources, seen);
      if (members.length === 0) continue;
      for (const member of members) components.set(member, ancestors.length);
      const before = members
        .flatMap((member) => this.sources.get(member) ?? [])
        .map((source) => components.get(source) ?? 0);
      ancestors.push(
        before.reduce((all, index) => all | (ancestors[index] ?? 0n) | (1n << BigInt(index)), 0n),
      );
    }
    return (this.solved = { components, ancestors });
  }
}

/** In the order in which a depth-first search is done with them. It keeps its own stack, as chains may be long. */
function finishing<Node>(roots: Iterable<Node>, next: ReadonlyMap<Node, Node[]>, seen: Set<Node>): Node[] {
  const done: Node[] = [];
  const path: { node: Node; rest: Iterator<Node> }[] = [];
  const enter = (node: Node): void => {
    if (seen.size < seen.add(node).size) path.push({ node, rest: (next.get(node) ?? []).values() });
  };
  for (const root of roots) {
    enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const step = top.rest.next();
      if (!step.done) enter(step.value);
      else done.push(...path.splice(-1).map(({ node }) => node));
    }
  }
  return done;
}
