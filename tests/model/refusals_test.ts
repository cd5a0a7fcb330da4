import { assert, assertEquals } from "@std/assert";
import { namesRefusedIn } from "../../src/model/refusals.ts";

Deno.test("a refusal of an unknown field, keyword or option names it", () => {
  for (
    const [name, message] of [
      ["hidden", "TypeError: Item() got unexpected keyword arguments: 'hidden'"],
      ["hidden", "FieldError: Cannot resolve keyword 'hidden' into field. Choices are: id"],
      ["hidden", "FieldDoesNotExist: Item has no field named 'hidden'"],
      ["hidden", "TypeError: 'hidden' is an invalid keyword argument for Item"],
      ["hidden", "1 validation error for Item\nhidden\n  Extra inputs are not permitted [type=x]"],
      ["hidden", "Additional properties are not allowed ('hidden' was unexpected)"],
      ["hidden", "Unrecognized key(s) in object: 'hidden'"],
      ["hidden", "property hidden should not exist"],
      ["hidden", "Unknown option(s) for sync command: hidden. Valid options are: all"],
      ["hidden", 'json: unknown field "hidden"'],
      ["--dry-run", "app: error: unrecognized arguments: --dry-run"],
      ["--dry-run", "Error: No such option: --dry-run"],
      ["--dry-run", "error: unknown option '--dry-run'"],
      ["-dry", "flag provided but not defined: -dry"],
    ]
  ) assert(namesRefusedIn(message!).includes(name!), message);
});

Deno.test("a message that only mentions a name refuses nothing", () => {
  for (
    const message of [
      "KeyError: 'hidden'",
      "ValueError: unknown currency 'hidden'",
      "ValueError: invalid argument 'hidden': must be a number",
      "AttributeError: 'NoneType' object has no attribute 'hidden'",
      "error: argument --limit: invalid int value: 'x'",
    ]
  ) assertEquals(namesRefusedIn(message), [], message);
});
