#!/usr/bin/env bash
# Starts one step of the Action.
set -euo pipefail

# Our Deno has a name of its own, so that the project's tests keep theirs. Where the runner has
# this very version already, setup-deno reuses it under the usual name.
deno=$(command -v redgreen-deno || command -v deno)
root=$GITHUB_ACTION_PATH
permissions=(--allow-read --allow-write --allow-env)

# NODE_OPTIONS is for the tests, and Deno would obey it too.
export REDGREEN_NODE_OPTIONS="${REDGREEN_NODE_OPTIONS:-} ${NODE_OPTIONS:-}"
unset NODE_OPTIONS

# Not `deno task setup`, and lazy caching below: or Deno would download what only our tests need.
if [ "$1" = prepare ]; then
  "$deno" run --no-config "${permissions[@]}" --allow-net=jsr.io "$root/scripts/setup.ts"
fi

# One stream keeps the tests' output between the commands that stop and resume workflow commands.
exec "$deno" run --quiet --config "$root/deno.json" --unstable-npm-lazy-caching \
  --allow-run "${permissions[@]}" "$root/src/action/main.ts" "$1" 2>&1
