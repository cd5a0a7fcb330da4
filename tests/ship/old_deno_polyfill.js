// What redgreen uses of Deno 2 that Deno 1.41 lacks. core-js brings the language up to date.
Deno.FsFile.prototype.tryLock ??= () => Promise.resolve(true);
Deno.errors.NotCapable ??= Deno.errors.PermissionDenied;
globalThis.Temporal ??= {
  Now: { timeZoneId: () => Intl.DateTimeFormat().resolvedOptions().timeZone },
};
