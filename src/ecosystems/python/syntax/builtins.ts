// The names that Python code can use without defining or importing them.

const FUNCTIONS = new Set(
  `abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod
  compile complex delattr dict dir divmod enumerate eval exec filter float format frozenset
  getattr globals hasattr hash hex id input int isinstance issubclass iter len list locals map
  max memoryview min next object oct open ord pow print property range repr reversed round set
  setattr slice sorted staticmethod str sum super tuple type vars zip`.split(/\s+/),
);

const OTHERS =
  /^(__\w+__|(Base)?Exception(Group)?|NotImplemented|Ellipsis|Stop(Async)?Iteration|KeyboardInterrupt|(System|Generator)Exit|(Arithmetic|Assertion|Attribute|Import|Index|Key|Lookup|Name|NotImplemented|OS|Overflow|Runtime|Timeout|Type|Value|ZeroDivision|FileNotFound|Permission)Error|(Deprecation|User|Runtime|Future)?Warning)$/;

/** Leaves out the rarer exceptions. */
export function isBuiltIn(name: string): boolean {
  return FUNCTIONS.has(name) || OTHERS.test(name);
}
