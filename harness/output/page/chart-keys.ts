// A chart is one tab stop. Left and Right go through all of its marks, and Up and Down to the nearest one that way.

type Mark = { element: SVGElement; x: number; y: number };

function marksOf(svg: Element): Mark[] {
  const shapes = [...svg.querySelectorAll<SVGElement>("[role=img]")];
  const marks = shapes.map((shape) => {
    const { x, y, width, height } = shape.getBoundingClientRect();
    const element = shape.closest<SVGElement>("a") ?? shape;
    return { element, x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  });
  // Cells and bars are read row by row, and points from left to right.
  const inRows = shapes[0]?.localName === "rect";
  return marks.sort((a, b) => (inRows ? a.y - b.y || a.x - b.x : a.x - b.x || a.y - b.y));
}

function markAfter(key: string, marks: Mark[], place: number): Mark | undefined {
  const from = marks[place] as Mark;
  const distance = ({ x, y }: Mark): number => 4 * Math.abs(x - from.x) + Math.abs(y - from.y);
  const nearest = (way: number): Mark | undefined =>
    marks.filter(({ y }) => way * (y - from.y) > 0).sort((a, b) => distance(a) - distance(b))[0];
  if (key === "ArrowLeft") return marks[place - 1] ?? from;
  if (key === "ArrowRight") return marks[place + 1] ?? from;
  if (key === "ArrowUp") return nearest(-1) ?? from;
  if (key === "ArrowDown") return nearest(1) ?? from;
  if (key === "Home") return marks[0];
  return key === "End" ? marks.at(-1) : undefined;
}

/** For a chart that is in the page already. */
export function addKeys(svg: SVGElement): void {
  const marks = marksOf(svg);
  const stopAt = (stop: unknown): void => {
    for (const { element } of marks) element.setAttribute("tabindex", element === stop ? "0" : "-1");
  };
  stopAt(marks[0]?.element);
  svg.onkeydown = (event) => {
    const place = marks.findIndex(({ element }) => element === event.target);
    const next = place < 0 || event.altKey || event.metaKey ? undefined : markAfter(event.key, marks, place);
    if (!next) return;
    event.preventDefault();
    stopAt(next.element);
    next.element.focus();
  };
}
