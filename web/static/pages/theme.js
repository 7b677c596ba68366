// Light or dark: the system's choice until the button is pressed. Loaded before the page is drawn.

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");

function applyTheme() {
  document.documentElement.dataset.theme = localStorage.getItem("tableside.theme") ?? systemTheme();
}

applyTheme();
systemIsDark.addEventListener("change", applyTheme);

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("#theme"))) return;
  const wanted = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  if (wanted === systemTheme()) localStorage.removeItem("tableside.theme");
  else localStorage.setItem("tableside.theme", wanted);
  applyTheme();
});
