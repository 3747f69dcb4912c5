// Popovers and dialogs are drawn outside the app's element, which alone knows whether the theme is light or dark.
// This copies that to the whole document, so that the palette's variables are right in them too.
if (!window.wcSchemeWatcher) {
  const app = document.querySelector(".stApp");
  const copyScheme = () => (document.documentElement.style.colorScheme = getComputedStyle(app).colorScheme);
  window.wcSchemeWatcher = new MutationObserver(copyScheme);
  window.wcSchemeWatcher.observe(app, { attributeFilter: ["class"] });
  copyScheme();
}
