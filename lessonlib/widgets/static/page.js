// The script of a report's page.
import { bringToLife } from "./standalone.js";

document.addEventListener("DOMContentLoaded", () => document.querySelectorAll("[data-lessonlib]").forEach(bringToLife));
