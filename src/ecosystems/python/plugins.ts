// The Python modules that redgreen puts beside the tests, by file name.
import brackets from "./plugins/redgreen_brackets.py" with { type: "text" };
import childProbes from "./plugins/redgreen_child_probes.py" with { type: "text" };
import children from "./plugins/redgreen_children.py" with { type: "text" };
import failures from "./plugins/redgreen_failures.py" with { type: "text" };
import forks from "./plugins/redgreen_forks.py" with { type: "text" };
import keys from "./plugins/redgreen_keys.py" with { type: "text" };
import loads from "./plugins/redgreen_loads.py" with { type: "text" };
import overlay from "./plugins/redgreen_overlay.py" with { type: "text" };
import probes from "./plugins/redgreen_probes.py" with { type: "text" };
import pytest from "./plugins/redgreen_pytest.py" with { type: "text" };
import reach from "./plugins/redgreen_reach.py" with { type: "text" };
import recorder from "./plugins/redgreen_recorder.py" with { type: "text" };
import site from "./plugins/redgreen_site.py" with { type: "text" };
import unittest from "./plugins/redgreen_unittest.py" with { type: "text" };
import warm from "./plugins/redgreen_warm.py" with { type: "text" };
import sitecustomize from "./plugins/sitecustomize.py" with { type: "text" };

export const PLUGINS: Record<string, string> = {
  "redgreen_brackets.py": brackets,
  "redgreen_child_probes.py": childProbes,
  "redgreen_children.py": children,
  "redgreen_failures.py": failures,
  "redgreen_forks.py": forks,
  "redgreen_keys.py": keys,
  "redgreen_loads.py": loads,
  "redgreen_overlay.py": overlay,
  "redgreen_probes.py": probes,
  "redgreen_pytest.py": pytest,
  "redgreen_reach.py": reach,
  "redgreen_recorder.py": recorder,
  "redgreen_site.py": site,
  "redgreen_unittest.py": unittest,
  "redgreen_warm.py": warm,
  "sitecustomize.py": sitecustomize,
};
