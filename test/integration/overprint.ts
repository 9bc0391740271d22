/** For `page.evaluate`: the texts of a chart that lie outside its canvas, or over another. */
export function misplacedIn(selector) {
  const boxOf = (node) => ({ ...node.getBoundingClientRect().toJSON(), text: node.textContent });
  const covers = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 2;
  return [...document.querySelectorAll(selector)].flatMap((svg) => {
    const canvas = boxOf(svg);
    const isOutside = ({ left, right, top, bottom }) =>
      Math.max(canvas.left - left, right - canvas.right, canvas.top - top, bottom - canvas.bottom) > 1;
    const texts = [...svg.querySelectorAll("text")].map(boxOf);
    return [
      ...[...texts, ...[...svg.querySelectorAll("g rect")].map(boxOf)].filter(isOutside),
      ...texts.filter((one, place) => texts.slice(place + 1).some((other) => covers(one, other))),
    ].map(({ text }) => text);
  });
}
