import { PYTHON } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

for (const runner of ["pytest", "unittest"]) {
  runnerContract({ runner, needs: ["python"], equip: () => ({ python: PYTHON }) });
}
