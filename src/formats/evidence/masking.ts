// Keeps this machine's folders and environment out of what redgreen itself asks and is told.

/** These folders mean nothing on another machine, and would give away the user's name. */
export function withoutFolders(text: string, folders: Record<string, string | undefined>): string {
  for (const [label, path = ""] of Object.entries(folders)) {
    const whole = new RegExp(`(?<![\\w.>-])${RegExp.escape(path)}(?![\\w.-])`, "g");
    if (path.length > 1) text = text.replace(whole, `<${label}>`);
  }
  return text;
}

/** A shorter value, such as "1" or "true", would match by chance. */
const SHORTEST_MASKED = 6;

/** Puts each variable's name in the place of its value, whether that is plain or in JSON. */
export function withoutValues(text: string, variables: Record<string, string>): string {
  const names = new Map(
    Object.entries(variables).filter(([, value]) => value.length >= SHORTEST_MASKED)
      .flatMap(([name, value]) => [[value, name], [JSON.stringify(value).slice(1, -1), name]]),
  );
  if (names.size === 0) return text;
  const longestFirst = [...names.keys()].toSorted((a, b) => b.length - a.length);
  const anyValue = new RegExp(longestFirst.map((value) => RegExp.escape(value)).join("|"), "g");
  return text.replace(anyValue, (value) => `<$${names.get(value)}>`);
}
