// A browser keeps a page as it was left, so Back would show the next person a token that is shown only once.

addEventListener("pagehide", () => {
  const sheet = document.querySelector("#sheet:has(#new-token)");
  sheet?.close();
  sheet?.querySelector("#sheet-body").replaceChildren();
});
