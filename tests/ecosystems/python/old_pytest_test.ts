import { assertRejects } from "@std/assert";
import { join } from "@std/path";
import { RedgreenError } from "../../../main.ts";
import { installPython, pythonIn } from "../../../scripts/tools.ts";
import { PYTHON_CHANGE } from "../../ship/changes.ts";
import { Project, ROOT } from "../../support/project.ts";
import { testWith } from "../../support/toolchains.ts";

testWith("python")("a pytest that is too old is named as the cause", async () => {
  await installPython("old-pytest", join(ROOT, "tests", "ecosystems", "python", "old_pytest.txt"));
  await using project = await Project.create(...PYTHON_CHANGE);
  await assertRejects(
    () => project.check({ python: pythonIn("old-pytest") }),
    RedgreenError,
    "Cannot run pytest 6.2.5: redgreen needs pytest 7 or later.",
  );
});
