const drawnFrom = new WeakMap<Element, string>();

/** Draw an element for each item. One whose item is unchanged stays, and so keeps the focus. */
export function showList<Item>(
  list: Element,
  items: Item[],
  draw: (item: Item) => Element,
): Element[] {
  const old = Array.from(list.children);
  for (const extra of old.slice(items.length)) extra.remove();
  return items.map((item, at) => {
    const [before, text] = [old[at], JSON.stringify(item)];
    if (before && drawnFrom.get(before) === text) return before;
    const fresh = draw(item);
    drawnFrom.set(fresh, text);
    if (before) before.replaceWith(fresh);
    else list.append(fresh);
    return fresh;
  });
}
