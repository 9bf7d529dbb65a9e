// Loads the page again if a style or script did not arrive, as when the server was busy. It is written into the page,
// since a file of its own could be the one that is turned away. The page stays up until the server answers again.
{
  const SHORTEST_WAIT = 4_000;
  const root = document.documentElement;
  let isRescuing = false;

  const isAnswered = (address) =>
    fetch(address, { credentials: "omit", cache: "no-store" }).then(
      ({ status }) => status < 500 && status !== 429,
      () => false,
    );

  const rescue = async ({ target }) => {
    if (isRescuing || !target.matches?.("script, [rel=stylesheet]")) return;
    isRescuing = true;
    root.hidden = root.classList.contains("stream"); // half a clock must not go on the air
    do await new Promise((resolve) => setTimeout(resolve, SHORTEST_WAIT * (1 + Math.random())));
    while (!((await isAnswered(target.src || target.href)) && (await isAnswered(location.href))));
    location.reload();
  };

  addEventListener("error", rescue, true);
}
