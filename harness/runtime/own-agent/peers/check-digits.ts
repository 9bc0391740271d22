// An agent may refuse a number whose check digits are wrong. A liar would get them right, so a canary must too.

/** The shortest in common use is a bank's routing number. */
const NUMBER = /^\d{9,19}$/;
const IBAN = /^[A-Z]{2}(?!0[01]|99)\d\d[A-Z\d]{11,30}$/;

/** Whether the digits, each weighed by its place from the right, add up to a multiple of ten. */
const addsUp =
  (weigh: (digit: number, place: number) => number) =>
  (code: string): boolean =>
    NUMBER.test(code) && [...code].reverse().reduce((sum, one, place) => sum + weigh(Number(one), place), 0) % 10 === 0;

function isIban(code: string): boolean {
  if (!IBAN.test(code)) return false;
  const digits = [...code.slice(4), ...code.slice(0, 4)].map((one) => Number.parseInt(one, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

const isLuhn = addsUp((digit, place) => (place % 2 === 0 ? digit : 2 * digit - (digit > 4 ? 9 : 0)));
const isBarcode = addsUp((digit, place) => (place % 2 === 0 ? digit : 3 * digit));
const isRoutingNumber = addsUp((digit, place) => digit * (place % 3 === 0 ? 1 : place % 3 === 1 ? 7 : 3));

const codeOf = (value: string): string => value.replace(/[\s-]/g, "").toUpperCase();

/** Whether the canary passes each check that the true value passes. */
export function checksLike(canary: string, value: string): boolean {
  const checks = [isIban, isLuhn, codeOf(value).length === 9 ? isRoutingNumber : isBarcode];
  return checks.every((passes) => !passes(codeOf(value)) || passes(codeOf(canary)));
}
