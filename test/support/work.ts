// Counts work instead of timing it: the items of lists that code passes over, in the ways that it has of doing so.
const TESTING = ["find", "findLast", "findIndex", "some", "every"];
const SEEKING = ["includes", "indexOf"];
const WALKING = ["filter", "map", "flatMap", "slice", "join"];

/** Nothing else may run meanwhile, since it counts for the whole thread. */
export async function workOf(task) {
  const lists = Array.prototype;
  const originals = Object.fromEntries([...TESTING, ...SEEKING, ...WALKING].map((name) => [name, lists[name]]));
  let count = 0;
  for (const name of TESTING)
    lists[name] = function (test, self) {
      return originals[name].call(this, (...args) => {
        count += 1;
        return test.apply(self, args);
      });
    };
  for (const name of SEEKING)
    lists[name] = function (...args) {
      count += originals.indexOf.call(this, args[0]) + 1 || this.length;
      return originals[name].apply(this, args);
    };
  for (const name of WALKING)
    lists[name] = function (...args) {
      const result = originals[name].apply(this, args);
      count += name === "slice" ? result.length : this.length;
      return result;
    };
  try {
    await task();
  } finally {
    Object.assign(lists, originals);
  }
  return count;
}

/** What an item costs between the two larger sizes, over what it costs between the two smaller. Linear work gives 1. */
export async function growthOf([small, middle, large], work) {
  const [first, second, third] = [await work(small), await work(middle), await work(large)];
  return (third - second) / (large - middle) / ((second - first) / (middle - small));
}
