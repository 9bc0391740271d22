import { createContext } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** Charts get plain colours, not CSS variables, so that a saved SVG looks the same anywhere. */
export const PALETTES = {
  light: {
    surface: "#ffffff",
    ink: "#1b1d22",
    muted: "#5d6370",
    track: "#f0efea",
    unknown: "#8b45c6",
    unknownWash: "#efe4fa",
    heat: ["#faf7ec", "#fdf0c0", "#fbd983", "#f29d55", "#b93a26"],
    bar: "#f2a950",
    series: ["#2563c9", "#c2410c", "#0b7f6a", "#8b45c6", "#5d6370"],
  },
  dark: {
    surface: "#191b21",
    ink: "#ecedf0",
    muted: "#a0a6b4",
    track: "#252832",
    unknown: "#c9a0f5",
    unknownWash: "#352849",
    heat: ["#22242c", "#373128", "#564223", "#854a1e", "#b93a26"],
    bar: "#d08a35",
    series: ["#7eb0ff", "#ff9a62", "#4fd1b5", "#c9a0f5", "#a0a6b4"],
  },
};
export type Theme = keyof typeof PALETTES;
export type Palette = (typeof PALETTES)[Theme];

export const ThemeContext = createContext<Theme>("light");

const KEY = "protocanary-theme";

// Where storage is refused, the window's name holds the choice: that too survives a reload.
function storedTheme(): Theme | undefined {
  let stored = window.name.replace(`${KEY}=`, "");
  try {
    stored = localStorage.getItem(KEY) ?? stored;
  } catch {}
  return stored === "light" || stored === "dark" ? stored : undefined;
}

function storeTheme(theme: Theme): void {
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    window.name = `${KEY}=${theme}`;
  }
}

/** It follows the system until the reader chooses. */
export function useTheme(): [Theme, () => void] {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const [isDark, setDark] = useState(system.matches);
  const [chosen, choose] = useState(storedTheme);
  const theme = chosen ?? (isDark ? "dark" : "light");
  useEffect(() => system.addEventListener("change", ({ matches }) => setDark(matches)), []);
  useLayoutEffect(() => document.documentElement.setAttribute("data-theme", theme), [theme]);
  const toggle = (): void => {
    const other = theme === "dark" ? "light" : "dark";
    storeTheme(other);
    choose(other);
  };
  return [theme, toggle];
}
