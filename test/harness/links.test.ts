// Every relative link in the Markdown files leads to a file, and every anchor to a heading in it. Every code
// fence is closed, since an open one hides the rest of its page.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.ts";

const pagesIn = (folder, recursive) =>
  readdirSync(join(ROOT, folder), { recursive, encoding: "utf8" })
    .filter((name) => name.endsWith(".md") && !name.includes("node_modules"))
    .map((name) => join(ROOT, folder, name));
const PAGES = [...pagesIn(".", false), ...pagesIn("docs", true), ...pagesIn("examples", true)];

const read = (page) => readFileSync(page, "utf8");
const proseOf = (text) => text.replace(/^(`{3,})[\s\S]*?^\1$/gm, "");

/** As GitHub makes them, with a number after a repeated one. */
function anchorsIn(text) {
  const slugs = [...proseOf(text).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, at) => {
    const earlier = slugs.slice(0, at).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

function linksIn(page, text = read(page)) {
  const links = proseOf(text)
    .replace(/`[^`]*`/g, "")
    .matchAll(/\]\(([^)\s]+)\)/g);
  return [...links]
    .filter(([, link]) => !/^[a-z]+:/.test(link))
    .map(([, link]) => {
      const [path, anchor] = link.split("#");
      return { link, anchor, file: path ? resolve(dirname(page), decodeURI(path)) : page };
    });
}

const brokenIn = (page, text = read(page)) =>
  linksIn(page, text)
    .filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(read(file)).includes(anchor)))
    .map(({ link }) => `${relative(ROOT, page)}: ${link}`);

it("finds a missing file and a missing heading, and passes over code", () => {
  const text = "[a](gone.md) [b](#gone) [c](docs/guard.md#gone) [d](docs/guard.md#checks) `[e](code.md)`";
  expect(brokenIn(join(ROOT, "README.md"), text)).toEqual(
    ["gone.md", "#gone", "docs/guard.md#gone"].map((link) => `README.md: ${link}`),
  );
});

it("has no broken link", () => {
  expect(PAGES.length).toBeGreaterThan(30);
  expect(PAGES.flatMap((page) => brokenIn(page))).toEqual([]);
});

it("links every page of the manual from another", () => {
  const linked = PAGES.flatMap((page) => linksIn(page).flatMap(({ file }) => (file === page ? [] : file)));
  expect(pagesIn("docs", true).filter((page) => !linked.includes(page))).toEqual([]);
});

/** The lines of the fences that are still open when another begins, or when the text ends. */
function unclosedIn(text) {
  const unclosed = [];
  let open;
  for (const [at, line] of text.split("\n").entries()) {
    const [, fence, info] = /^(`{3,})(.*)$/.exec(line) ?? [];
    if (!fence || fence.length < open?.fence.length) continue;
    if (open && info) unclosed.push(open.line);
    open = open && !info ? undefined : { fence, line: at + 1 };
  }
  return open ? [...unclosed, open.line] : unclosed;
}

it("finds an unclosed fence, and passes over one inside a longer fence", () => {
  expect(unclosedIn("a\n```sh\nb\n")).toEqual([2]);
  expect(unclosedIn("```sh\na\n```js\nb\n```")).toEqual([1]);
  expect(unclosedIn("````text\n```json\na\n````\n```\nb\n```")).toEqual([]);
});

it("has no unclosed fence", () => {
  expect(PAGES.flatMap((page) => unclosedIn(read(page)).map((line) => `${relative(ROOT, page)}:${line}`))).toEqual([]);
});
