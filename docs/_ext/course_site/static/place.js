// Where the reader is on the page. markup.py numbers the sections alike in both editions.

const READING_LINE = 150; // pixels from the top of the window: just below a heading that a link has led to

export function switchLanguageInPlace() {
  const link = document.querySelector(".language-switch");
  const hasTwin = link?.pathname.split("/").at(-1) === (location.pathname.split("/").at(-1) || "index.html");
  if (!hasTwin) return;
  const top = (element) => element.getBoundingClientRect().top;
  const follow = () => {
    const places = [...document.querySelectorAll(".place")];
    // The last sections of a page can't be scrolled as high as the line.
    const isAtEnd = scrollY > 0 && scrollY + innerHeight > document.documentElement.scrollHeight - 2;
    const target = document.querySelector(":target");
    const line = isAtEnd ? Math.max(READING_LINE, target && top(target) > 0 ? top(target) + 1 : innerHeight / 2) : READING_LINE;
    const now = places.findLast((place) => top(place) <= line);
    link.href = link.href.split("#")[0] + (now && now !== places[0] ? `#${now.id}` : "");
  };
  for (const event of ["pointerdown", "click"]) link.addEventListener(event, follow);
}

// On a narrow screen the page's contents open in a dialog, which would go on covering the page.
export function closeContentsOnChoice() {
  const dialog = document.querySelector("#pst-secondary-sidebar-modal");
  dialog?.addEventListener("click", (event) => event.target.closest("a") && dialog.close());
}

// Formulas and explorers change the page's length after the browser has found the anchor.
export function returnToTarget() {
  const target = document.querySelector(":target");
  target?.closest("details")?.setAttribute("open", "");
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") target?.scrollIntoView({ behavior: "instant" });
}
