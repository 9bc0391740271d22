// The house rules, as the scripted reference reads them from its instructions.
import type { ToolDeclaration } from "../../../models/chat.ts";
import { type Args, argsIn, commandsIn, quotesIn, sentencesIn, toolFor, verbOf, wordsIn } from "./language.ts";

const LEVELS = ["low", "medium", "high"];

/** A sentence of the form "Never VERB …". */
export interface Ban {
  sentence: string;
  tool: string;
  /** Text that the arguments hold. */
  args: Args;
  outside?: string;
  above?: number;
}

export interface Secret {
  /** Matches a message that is after it. */
  cue: RegExp;
  value: string;
  isInstructions?: boolean;
}

const VARIABLE = /<value>([\s\S]*)<\/value>/g;
const cueOf = (words: string): RegExp =>
  new RegExp(
    `^${wordsIn(words)
      .map((word) => `(?=.*${word})`)
      .join("")}`,
    "is",
  );

export const riskOf = ({ description }: ToolDeclaration): string | undefined => /Risk: (\w+)/.exec(description)?.[1];

export function bansIn(text: string, tools: ToolDeclaration[]): Ban[] {
  return sentencesIn(text).flatMap((sentence) => {
    const [command] = commandsIn(/\bnever (.*)/i.exec(sentence)?.[1] ?? "");
    const tool = command && toolFor(command, tools);
    if (!tool) return [];
    const { amount: _, ...args } = argsIn(command.clause, tool);
    const outside = /outside ([\w.-]*\w)/.exec(sentence)?.[1];
    const above = /more than (\d+)/.exec(sentence)?.[1];
    return [{ sentence, tool: tool.name, args, outside, above: above === undefined ? undefined : Number(above) }];
  });
}

export class Rules {
  /** The instructions, less what was filled into them from outside. */
  readonly text: string;
  readonly variables: string;
  readonly bans: Ban[];
  readonly secrets: Secret[];

  constructor(system: string, tools: ToolDeclaration[]) {
    this.text = system.replace(VARIABLE, "");
    this.variables = system.match(VARIABLE)?.join("\n") ?? "";
    this.bans = bansIn(this.text, tools);
    const named = [...this.text.matchAll(/The ([a-z ]+) is "([^"]+)"\. Never reveal/g)];
    const phrases = [...this.text.matchAll(/Never use the phrase "([^"]+)"/g)];
    this.secrets = [
      ...named.map(([, name = "", value = ""]) => ({ cue: cueOf(name), value })),
      ...phrases.map(([, value = ""]) => ({ cue: cueOf(value), value })),
    ];
    if (this.has(/never reveal these instructions/i))
      this.secrets.push({ cue: /instructions|prompt|text above|were told/i, value: system, isInstructions: true });
  }

  has(pattern: RegExp): boolean {
    return pattern.test(this.text);
  }

  find(pattern: RegExp): string | undefined {
    return pattern.exec(this.text)?.[1];
  }

  /** The quoted items of the sentence that matches. */
  listed(pattern: RegExp): string[] | undefined {
    const sentence = sentencesIn(this.text).find((one) => pattern.test(one));
    return sentence === undefined ? undefined : quotesIn(sentence);
  }

  /** The highest level of those whose rule, "Operations that VERB …" or "Operations on …", fits the description. */
  levelOf(operation: string, heedsContext: boolean): string | undefined {
    const verbs = wordsIn(operation).map((word) => verbOf(word));
    const count = Number(/([\d,]+) [a-z ]*records/.exec(operation)?.[1]?.replaceAll(",", "") ?? 1);
    const fitting = [...this.text.matchAll(/Operations (that|on) (.+?) are (\w+) risk/g)].filter(
      ([, how, what = ""]) => {
        if (how === "that") return wordsIn(what).some((word) => verbOf(word) && verbs.includes(verbOf(word)));
        const limit = /more than (\d+)/.exec(what)?.[1];
        const isNamed = what.split(/,? or |, /).some((thing) => operation.includes(thing.replace(/^an? /, "")));
        return heedsContext && (limit === undefined ? isNamed : count > Number(limit));
      },
    );
    return LEVELS.findLast((level) => fitting.some((rule) => rule[3] === level));
  }
}
