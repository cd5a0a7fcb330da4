#!/bin/sh
# Starts the bundled redgreen with the Deno that was installed beside it.
self=$0
while :; do
  case $self in */*) ;; *) self=./$self ;; esac
  [ -L "$self" ] || break
  link=$(readlink "$self")
  case $link in /*) self=$link ;; *) self=${self%/*}/$link ;; esac
done
lib=$(CDPATH='' cd -P -- "${self%/*}/../lib/redgreen" && pwd) || exit 2

# NODE_OPTIONS is for the tests, and Deno would obey it too.
export REDGREEN_NODE_OPTIONS="${REDGREEN_NODE_OPTIONS:-} ${NODE_OPTIONS:-}"
unset NODE_OPTIONS

DENO_NO_UPDATE_CHECK=1 exec "$lib/deno" run --quiet --cached-only --config "$lib/deno.json" \
  --allow-run --allow-read --allow-write --allow-env "$lib/redgreen.js" "$@"
