// Talking to the server, and saying so when it cannot be reached.

const GONE = "The table cannot be reached. Nothing is lost; trying again…";
const RETRY_MILLISECONDS = 10000;

export async function ask(path, body, signal) {
  const raw = body instanceof Blob;
  const request = body === undefined ? {} : { method: "POST", body: raw ? body : JSON.stringify(body) };
  let response;
  try {
    response = await fetch(path, { ...request, signal });
  } catch (error) {
    throw signal?.aborted ? error : new Error("The table cannot be reached. Is Onmark still running?");
  }
  const answer = await response.json().catch(() => ({ error: `The table answered ${response.status}.` }));
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Each connection begins with the present state, so waking from sleep only needs a new one.
// A hidden tab gives its connection up, since a browser allows only a few.
export function listen(path, handlers, refused) {
  const banner = document.getElementById("offline");
  let source, retry;
  const connect = () => {
    source?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    source = new EventSource(path);
    for (const [name, handle] of Object.entries(handlers)) source.addEventListener(name, (event) => handle(event.data));
    source.onopen = () => {
      banner.hidden = true;
    };
    source.onerror = () => {
      const turnedAway = source.readyState === EventSource.CLOSED;
      banner.textContent = turnedAway ? refused : GONE;
      banner.hidden = false;
      if (turnedAway) retry = setTimeout(connect, RETRY_MILLISECONDS);
    };
  };
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("pagehide", () => source?.close());
  connect();
}

// The token has become a cookie by now, and should not stay on show.
export function hideToken() {
  if (location.search) history.replaceState(null, "", location.pathname);
}
