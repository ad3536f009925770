// Converts a chapter's tree of moves to and from the flat list that the server stores. The list has
// one number per node, in pre-order: the move's code, followed by two flag bits.
import { pointAt } from "../board/drawing.js";

/** @import { Chapter } from "../messages.js" */

const HAS_CHILD = 1;
const HAS_SIBLING = 2;
const MOVE_SHIFT = 2;

export class Node {
  /** @param {string} move @param {Node | null} parent */
  constructor(move, parent) {
    this.comment = "";
    this.label = "";
    /** @type {Chapter["properties"][string] | undefined} */
    this.properties = undefined;
    /** @type {Node[]} */
    this.children = [];
    this.move = move;
    /** @type {Node | null} */
    this.parent = parent;
    this.parent?.children.push(this);
  }

  /** The nodes from the first move to this one, without the root. */
  path() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** The moves after this one, taking the first at each branch. */
  continuation() {
    const nodes = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }
}

/** The name of each move, indexed by its code. @param {number} size */
function moveNames(size) {
  const points = Array.from({ length: size * size }, (_, index) =>
    pointAt(index % size, size - 1 - Math.floor(index / size), size),
  );
  return ["pass", ...points];
}

/** @param {Chapter} chapter */
export function unflatten({ size, tree, comments, labels, properties = {} }) {
  const names = moveNames(size);
  const root = new Node("", null);
  /** @type {Node[]} */
  const pending = [];
  for (let index = 0; index < tree.length; index++) {
    const parent = pending.pop();
    const node = parent ? new Node(names[tree[index] >> MOVE_SHIFT], parent) : root;
    node.comment = comments[index] ?? "";
    node.label = labels[index] ?? "";
    node.properties = properties[index];
    if (parent && tree[index] & HAS_SIBLING) pending.push(parent);
    if (tree[index] & HAS_CHILD) pending.push(node);
  }
  return root;
}

/** @param {Node} root @param {number} size @returns {Pick<Chapter, "tree" | "comments" | "labels" | "properties">} */
export function flatten(root, size) {
  const codes = new Map(moveNames(size).map((name, code) => [name, code]));
  /** @type {ReturnType<typeof flatten>} */
  const flat = { tree: [], comments: {}, labels: {}, properties: {} };
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.comment) flat.comments[flat.tree.length] = node.comment;
    if (node.label) flat.labels[flat.tree.length] = node.label;
    if (node.properties) flat.properties[flat.tree.length] = node.properties;
    const siblings = node.parent?.children ?? [node];
    const sibling = siblings[siblings.length - 1] !== node ? HAS_SIBLING : 0;
    const child = node.children.length ? HAS_CHILD : 0;
    flat.tree.push(((codes.get(node.move) ?? 0) << MOVE_SHIFT) | sibling | child);
    for (let index = node.children.length; index--; ) pending.push(node.children[index]);
  }
  return flat;
}
