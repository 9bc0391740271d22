// Unit test files share their modules, so a hook at the top of a helper would serve only the first file to import it.
const pending = [];

export function atFileEnd(cleanUp) {
  pending.push(cleanUp);
}

export const endFile = () => Promise.all(pending.splice(0).map((cleanUp) => cleanUp()));
