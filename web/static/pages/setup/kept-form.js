// Keeps what was typed in a form when the page reloads, as it does when phones are allowed.

const KEY = "set-up form";

/** @param {HTMLFormElement} form */
export function keepThroughReload(form) {
  const fields = [...form.elements].filter(
    (each) =>
      each instanceof HTMLInputElement || each instanceof HTMLSelectElement || each instanceof HTMLTextAreaElement,
  );
  fields.sort((first, second) => first.name.localeCompare(second.name)); // A preset moves some on the page.
  const [visit] = performance.getEntriesByType("navigation");
  const isReload = visit instanceof PerformanceNavigationTiming && visit.type === "reload";
  const kept = isReload ? JSON.parse(sessionStorage.getItem(KEY) ?? "[]") : [];
  if (kept.length === fields.length) {
    for (const [index, field] of fields.entries()) Object.assign(field, kept[index]);
    form.dispatchEvent(new Event("input"));
  }
  addEventListener("pagehide", () => {
    const typed = fields.map((each) => ({ value: each.value, checked: "checked" in each && each.checked }));
    sessionStorage.setItem(KEY, JSON.stringify(typed));
  });
}
