// Make what is too wide for the window fit it.

const MOST_STACKED = 6; // a table with more columns holds figures to compare, so it scrolls sideways

// A formula has already wrapped where it can: see markup.py.
function fitFormulas() {
  for (const formula of document.querySelectorAll(".formula")) {
    formula.style.setProperty("--fit", 1);
    const widths = [...formula.querySelectorAll("mjx-math")].map((piece) => piece.getBoundingClientRect().width);
    formula.style.setProperty("--fit", Math.min((0.98 * formula.clientWidth) / Math.max(...widths), 1));
  }
}

// Each row of a table that would hide a column becomes a list, with the column's name above each cell.
function fitTables() {
  for (const table of document.querySelectorAll("article table.table:has(thead)")) {
    const names = [...table.rows[0].cells].map((cell) => cell.textContent.trim());
    if (names.length > MOST_STACKED) continue;
    for (const cell of table.querySelectorAll("td")) cell.dataset.column = names[cell.cellIndex];
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.scrollWidth > table.parentElement.clientWidth + 1);
  }
}

export function keepFitted() {
  let width;
  const fit = () => {
    if (width === innerWidth) return; // a phone changes the window's height as it scrolls
    width = innerWidth;
    fitTables();
    fitFormulas();
  };
  fit();
  addEventListener("resize", fit);
}
