// Tells a command's options from its operands.

export interface Option {
  name: string;
  values: string[];
  /** As it was written. */
  words: string[];
}

type Names = Pick<RegExp, "test">;

/** `valued` options take the next word, and `listed` ones all words up to the next option. */
export function argumentsIn(
  args: string[],
  valued?: Names,
  listed?: Names,
): { options: Option[]; operands: string[] } {
  const [options, operands]: [Option[], string[]] = [[], []];
  let open: Option | undefined;
  for (const word of args.filter((each) => each !== "--")) {
    if (word.startsWith("-")) {
      const [name = "", ...values] = word.split(/=(.*)/s, 2);
      options.push(open = { name, values, words: [word] });
      if (values.length > 0 || !(valued?.test(name) || listed?.test(name))) open = undefined;
    } else if (open) {
      open.values.push(word);
      open.words.push(word);
      if (!listed?.test(open.name)) open = undefined;
    } else operands.push(word);
  }
  return { options, operands };
}

/** The options as words again, without those of these names. */
export function optionsExcept(options: Option[], unwanted: RegExp): string[] {
  return options.filter(({ name }) => !unwanted.test(name)).flatMap(({ words }) => words);
}

export function valuesOf(options: Option[], names: RegExp): string[] {
  return options.filter(({ name }) => names.test(name)).flatMap(({ values }) => values);
}
