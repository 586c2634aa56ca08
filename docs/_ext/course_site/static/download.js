// On a site opened from disk, a browser shows a notebook's JSON instead of saving it, and fetches no file.
// It does load a script, so downloads.py writes each notebook as one.
import { html } from "../../../../lessonlib/widgets/static/draw.js";

export function saveNotebooksFromDisk() {
  if (location.protocol !== "file:") return;
  document.addEventListener("click", (event) => {
    const file = event.target.closest('a[download][href$=".ipynb"]')?.getAttribute("href");
    if (!file) return;
    event.preventDefault();
    const save = () => {
      const href = URL.createObjectURL(new Blob([window.LESSONLIB_NOTEBOOK], { type: "application/x-ipynb+json" }));
      html("a", { href, download: file }).click();
    };
    document.head.append(html("script", { src: `${file}.js`, onload: save }));
  });
}
