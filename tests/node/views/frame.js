// Runs in the browser: the host's side of one view, through the official bridge.
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

// The policy that the specification sets for a view which declares nothing.
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:";

window.mount = async ({ html, args, result }) => {
  const frame = Object.assign(document.querySelector("iframe"), { csp: POLICY });
  const bridge = new AppBridge(null, { name: "tests", version: "1" }, { serverTools: {}, openLinks: {} }, { hostContext: { theme: "light" } });
  bridge.onerror = (error) => console.error(error.message);
  bridge.oncalltool = (params) => window.callTool(params);
  bridge.onopenlink = async ({ url }) => ((window.opened = url), {});
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = html;
  await initialized;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(result);
  window.bridge = bridge;
};
