// JupyterLab takes a plain key as a command: "m" turns the cell into Markdown, and Shift+M merges it.
// So once a widget is clicked or tabbed into, keys stay in it until Escape hands them back to the cell.
// Shift+Enter, Ctrl+S and the like still reach JupyterLab.
export function keepKeys(widget) {
  widget.tabIndex = -1;
  widget.style.outline = "none";
  widget.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");
    if (event.key === "Escape") widget.closest(".jp-Cell")?.focus();
    else if (!isCommand) event.stopPropagation();
  });
  // Some sliders take a press without taking the focus.
  widget.addEventListener("pointerup", (event) => {
    const handle = event.target.closest(".widget-slider")?.querySelector("[role=slider]");
    if (!widget.contains(document.activeElement)) (handle ?? widget).focus({ preventScroll: true });
  });
}
