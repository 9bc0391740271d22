// Prints the path of a major version of Node, and installs it if need be.
import { join } from "node:path";
import { nodeFolder } from "./node.ts";

console.log(join(await nodeFolder(Number(process.argv[2])), "node"));
