/**
 * Whether work whose result is already known may be skipped. `PROTOCANARY_SHORTCUTS=off` does it all afresh, so that
 * anyone can check that no shortcut changes a verdict. The report's page loads this too, and has no `process`.
 */
export const takesShortcuts = (): boolean => globalThis.process?.env.PROTOCANARY_SHORTCUTS !== "off";
