import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";

/** The environment without the settings of whoever runs the tests. */
export const cleanEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(MCP_|LOG_LEVEL)/.test(name)));

/** Starts a server for the length of a test, and returns the URL that it announces. */
export function serve(t, args, options = {}) {
  const server = spawn(java, args, { env: cleanEnv, ...options, stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(server, "close");
  t.after(async () => {
    server.kill();
    await closed;
  });
  return new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      const announced = /Serving \S+ at (\S+)\s/.exec((log += text));
      if (announced) resolve(new URL(announced[1]));
    });
    closed.then(([code]) => reject(new Error(`The server exited with ${code}: ${log}`)), reject);
  });
}
