// Sends a picture from a page, so that a refusal or bad wifi leaves the rest of its form as it was.

const GIVE_UP_AFTER = 300_000;
const NO_ANSWER = { message: "The picture did not get through. Check the wifi, and try again." };
const PAST_THE_PROXY = {
  message: "That picture is too large for the proxy in front of Floorcall. Choose a smaller copy.",
};

/** `body` holds the file as `picture`, and `limits` has `mostBytes` and the words for `tooLarge`. */
export async function sendPicture(address, body, limits, control = new AbortController()) {
  if (body.get("picture").size > limits.mostBytes) return { message: limits.tooLarge };
  const timer = setTimeout(() => control.abort(), GIVE_UP_AFTER);
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(address, { method: "POST", body, headers, signal: control.signal });
    return response.status === 413 ? PAST_THE_PROXY : await response.json();
  } catch {
    return NO_ANSWER;
  } finally {
    clearTimeout(timer);
  }
}
