// Tenon's link between a view and its host.
globalThis.tenon = (() => {
  const root = document.documentElement;
  const waiting = new Map();
  const context = {};
  let lastId = 0;

  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      post({ id: lastId, method, params });
    });
  const textOf = ({ content = [] }) => content.flatMap((block) => block.text ?? []).join("\n");
  const valueOf = (result) => result.structuredContent ?? textOf(result);

  /** A listener that comes late gets the last event at once. */
  function channel() {
    const listeners = [];
    let last;
    return {
      listeners,
      on(listener) {
        listeners.push(listener);
        if (last) listener(...last);
      },
      emit(...values) {
        last = values;
        for (const listener of listeners) listener(...values);
      },
    };
  }
  const [inputs, results, errors, contexts] = [channel(), channel(), channel(), channel()];

  const alert = document.createElement("p");
  alert.setAttribute("role", "alert");
  alert.style.whiteSpace = "pre-wrap";
  function fail(message) {
    if (!errors.listeners.length) {
      alert.textContent = message;
      document.body.prepend(alert);
    }
    errors.emit(message);
  }

  const fonts = document.createElement("style");
  function adopt(changes = {}) {
    Object.assign(context, changes);
    if (changes.theme) root.dataset.theme = root.style.colorScheme = changes.theme;
    for (const [name, value] of Object.entries(changes.styles?.variables ?? {})) root.style.setProperty(name, value ?? "");
    if (changes.styles?.css?.fonts) {
      fonts.textContent = changes.styles.css.fonts;
      document.head.append(fonts);
    }
    contexts.emit(context);
  }

  function receive({ id, method, params, result, error }) {
    if (method === undefined) {
      if (error) waiting.get(id)?.reject(new Error(error.message));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    } else if (id !== undefined) {
      const known = method === "ping" || method === "ui/resource-teardown";
      post(known ? { id, result: {} } : { id, error: { code: -32601, message: `Method not found: ${method}` } });
    } else if (method === "ui/notifications/tool-result") {
      alert.remove();
      if (params.isError) fail(textOf(params));
      else results.emit(valueOf(params), params);
    } else if (method === "ui/notifications/tool-input") inputs.emit(params?.arguments ?? {});
    else if (method === "ui/notifications/tool-cancelled") fail(params?.reason ?? "The call was cancelled.");
    else if (method === "ui/notifications/host-context-changed") adopt(params);
  }
  addEventListener("message", ({ source, data }) => source === parent && data?.jsonrpc === "2.0" && receive(data));

  /** A page with `height: 100%` is as high as its frame, and its content may need more. */
  function measure() {
    const height = Math.ceil(root.getBoundingClientRect().height);
    return height === innerHeight && document.body.scrollHeight > height ? Math.max(height, root.scrollHeight) : height;
  }
  let measured = { height: -1, frame: 0 };
  function reportSize(contentChanged) {
    const last = measured;
    measured = { height: measure(), frame: innerHeight };
    // A page with `100vh` and a margin grows with its frame, and would make the frame grow for ever.
    const followsFrame = last.height >= 0 && measured.height - last.height === measured.frame - last.frame;
    if (measured.height !== last.height && (contentChanged || !followsFrame)) {
      post({ method: "ui/notifications/size-changed", params: { height: measured.height } });
    }
  }

  // The view's own scripts have run by then, so they miss nothing.
  const connected = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)).then(async () => {
    const appInfo = { name: document.title || "view", version: "1" };
    const host = await send("ui/initialize", { protocolVersion: "2026-01-26", appInfo, appCapabilities: {} });
    post({ method: "ui/notifications/initialized" });
    new ResizeObserver(() => reportSize(false)).observe(root);
    addEventListener("resize", () => reportSize(false));
    const changes = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(() => reportSize(true)).observe(document.body, changes);
    return host;
  });
  connected.then((host) => adopt(host.hostContext), (error) => fail(error.message));
  const request = (method, params = {}) => connected.then(() => send(method, params));

  // A sandbox opens no window, and following the link would replace the view.
  addEventListener("click", (event) => {
    const url = event.target.closest?.("a[href]")?.getAttribute("href");
    if (event.defaultPrevented) return;
    if (/^(https?|mailto):/i.test(url)) {
      event.preventDefault();
      request("ui/open-link", { url });
    } else if (url?.startsWith("#")) {
      // In a frame's srcdoc, such a link is relative to the host's page.
      event.preventDefault();
      location.hash = url;
    }
  });

  async function call(name, args = {}) {
    const result = await request("tools/call", { name, arguments: args });
    if (result.isError) throw new Error(textOf(result));
    return valueOf(result);
  }

  return { onResult: results.on, onError: errors.on, onInput: inputs.on, onContext: contexts.on, call, request };
})();
