// Says a sentence, where the browser has an English voice.

const PATIENCE = 20_000; // a voice that needs the internet may never report an end

// A local voice comes first, because it needs no internet.
function bestVoice() {
  const voices = window.speechSynthesis ? speechSynthesis.getVoices() : [];
  const english = voices.filter((voice) => /^en\b/i.test(voice.lang.replace("_", "-")));
  const local = english.filter((voice) => voice.localService);
  const usable = local.length ? local : english;
  return usable.find((voice) => voice.default) || usable[0];
}

export const hasVoice = () => Boolean(bestVoice());

/** Resolves once it has been said, or at once if there is no voice. */
export function say(words, loudness) {
  const voice = bestVoice();
  if (!voice) return Promise.resolve();
  return new Promise((resolve) => {
    const sentence = new SpeechSynthesisUtterance(words);
    Object.assign(sentence, { voice, lang: voice.lang, volume: loudness });
    const timer = setTimeout(() => {
      speechSynthesis.cancel();
      resolve();
    }, PATIENCE);
    sentence.onend = sentence.onerror = () => {
      clearTimeout(timer);
      resolve();
    };
    speechSynthesis.speak(sentence);
  });
}

bestVoice(); // a browser starts to load its voices when it is first asked for them
