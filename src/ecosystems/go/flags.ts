// Sorts the arguments of `go test` into those for the build and those for the test binary.

export interface Flags {
  build: string[];
  /** As the binary takes them: `-test.short`. */
  test: string[];
  /** `-exec`: the program that starts the binary. */
  launcher?: string;
}

const names = (list: string): Set<string> => new Set(list.split(" "));

const BUILD_SWITCHES = names("a asan buildvcs cover linkshared modcacherw msan race trimpath x");
const BUILD_VALUES = names(
  "asmflags buildmode compiler covermode coverpkg gccgoflags gcflags installsuffix ldflags mod " +
    "modfile overlay p pgo pkgdir tags toolexec",
);
const TEST_SWITCHES = names("artifacts benchmem failfast fullpath short");
const TEST_VALUES = names(
  "bench benchtime blockprofile blockprofilerate count cpu cpuprofile memprofile memprofilerate " +
    "mutexprofile mutexprofilefraction outputdir parallel shuffle skip timeout trace",
);
/** We choose the tests and the form of their output. */
const OUR_SWITCHES = names("json v");
const OUR_VALUES = names("coverprofile run vet");

export function sortFlags(args: string[]): Flags {
  const flags: Flags = { build: [], test: [] };
  for (const rest = [...args]; rest.length > 0;) {
    const word = rest.shift()!;
    const [, name = "", given] = /^--?([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    const takesValue = name === "exec" ||
      [BUILD_VALUES, TEST_VALUES, OUR_VALUES].some((known) => known.has(name));
    const value = given ?? (takesValue ? rest.shift() ?? "" : undefined);
    const flag = value === undefined ? name : `${name}=${value}`;
    if (name === "args") flags.test.push(...rest.splice(0));
    else if (name === "exec") flags.launcher = value;
    else if (BUILD_SWITCHES.has(name) || BUILD_VALUES.has(name)) flags.build.push(`-${flag}`);
    else if (TEST_SWITCHES.has(name) || TEST_VALUES.has(name)) flags.test.push(`-test.${flag}`);
    else if (!OUR_SWITCHES.has(name) && !OUR_VALUES.has(name) && !isPackagePattern(word)) {
      flags.test.push(word);
    }
  }
  return flags;
}

function isPackagePattern(word: string): boolean {
  return word.endsWith("...") && !word.startsWith("-");
}
