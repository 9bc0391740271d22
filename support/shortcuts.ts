/**
 * Whether work whose result is already known may be skipped. `PROTOCANARY_SHORTCUTS=off` does it all afresh, so that
 * anyone can check that no shortcut changes a verdict.
 */
export const takesShortcuts = (): boolean => process.env.PROTOCANARY_SHORTCUTS !== "off";
