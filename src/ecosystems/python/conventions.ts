// The names that mean something to Python's test runners.

/** Fixtures and hooks in a file of this name serve every test below its folder. */
export const SHARED_FIXTURES = "conftest.py";

/** Functions, methods and variables that a runner uses without being asked to. */
const HOOK =
  /^(pytest_.+|pytestmark|collect_ignore(_glob)?|load_tests|__test__|(async)?(setUp|tearDown)(Class|Module|TestData)?|(setup|teardown)(_(module|class|method|function))?)$/i;

export function isHookName(name: string): boolean {
  return HOOK.test(name);
}
