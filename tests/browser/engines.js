// Chromium, Firefox and WebKit behind one small interface. Playwright drives only its own builds of
// the last two, so they are spoken to in WebDriver's commands.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

import { launch } from './harness.js';

const KEYS = { Escape: '\uE00C', Enter: '\uE007' };
const STARTUP_TRIES = 300;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program with a home of its own, and waits until it listens on the port. */
async function start(port, prepare) {
  const home = mkdtempSync(join(tmpdir(), 'flamewright-browser-'));
  const [program, ...args] = prepare(home);
  const child = spawn(program, args, {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, HOME: home },
  });
  await once(child, 'spawn');
  const stop = async () => {
    process.kill(-child.pid);
    await once(child, 'exit');
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  for (let tries = 0; tries < STARTUP_TRIES && child.exitCode === null; tries++, await pause(100)) {
    const socket = connect(port, '127.0.0.1');
    if (await once(socket, 'connect').catch(() => false)) return { socket, stop };
  }
  throw new Error(`${program} did not start`);
}

/** `send` takes the name of a WebDriver command, and its parameters. */
function overWebDriver(send, close) {
  // WebKit counts a wheel's turns from that wheel's last.
  let turns = 0;
  const perform = (...actions) => send('PerformActions', { actions });
  const moveTo = ([x, y]) => ({
    type: 'pointerMove',
    x: Math.round(x),
    y: Math.round(y),
    duration: 20,
  });
  const evaluate = (action, ...args) =>
    send('ExecuteScript', { script: `return (${action})(...arguments)`, args });
  return {
    close,
    evaluate,
    async goto(url) {
      await send('Navigate', { url: 'about:blank' });
      await send('Navigate', { url });
    },
    resize: (width, height) => send('SetWindowRect', { width, height }),
    screenshot: async () => Buffer.from(await send('TakeScreenshot', { full: false }), 'base64'),
    drag: (pointerType, ...paths) =>
      perform(
        ...paths.map(([first, ...rest], i) => ({
          type: 'pointer',
          id: `${pointerType}${i}`,
          parameters: { pointerType },
          actions: [
            moveTo(first),
            { type: 'pointerDown', button: 0 },
            ...rest.map(moveTo),
            { type: 'pointerUp', button: 0 },
          ],
        })),
      ),
    wheel: (at, deltaY) =>
      perform({
        type: 'wheel',
        id: `wheel${turns++}`,
        actions: [{ ...moveTo(at), type: 'scroll', deltaX: 0, deltaY }],
      }),
    press: (...keys) =>
      perform({
        type: 'key',
        id: 'keys',
        actions: keys.flatMap((key) =>
          ['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] ?? key })),
        ),
      }),
  };
}

/** Marionette's messages are JSON, each after its length and a colon. */
async function* messagesFrom(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon; (colon = bytes.indexOf(':')) > 0; ) {
      const end = colon + 1 + Number(bytes.subarray(0, colon));
      if (bytes.length < end) break;
      yield JSON.parse(bytes.subarray(colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

async function firefox() {
  const port = await freePort();
  const preferences = {
    'marionette.port': port,
    'network.dns.disabled': true,
    'toolkit.legacyUserProfileCustomizations.stylesheets': true,
  };
  const { socket, stop } = await start(port, (home) => {
    const lines = Object.entries(preferences).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    writeFileSync(join(home, 'user.js'), lines.join(''));
    mkdirSync(join(home, 'chrome'));
    writeFileSync(join(home, 'chrome/userChrome.css'), ':root { min-width: 0 !important; }');
    return [process.env.FIREFOX ?? 'firefox-esr', '--headless', '--marionette', '--profile', home];
  });
  const messages = messagesFrom(socket);
  await messages.next();
  let count = 0;
  const send = async (name, parameters) => {
    const text = JSON.stringify([0, ++count, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    if (error) throw new Error(`${name}: ${error.message}`);
    return result?.value;
  };
  await send('NewSession', {});
  return overWebDriver(send, () => (socket.destroy(), stop()));
}

async function webkit() {
  const port = await freePort();
  const { socket, stop } = await start(port, () => [
    // Mesa's software renderer reads freed memory, which crashes under Meson's MALLOC_PERTURB_.
    'env',
    'MALLOC_PERTURB_=0',
    'WEBKIT_DISABLE_COMPOSITING_MODE=1',
    'xvfb-run',
    '-a',
    '-s',
    '-screen 0 1280x1000x24',
    'WebKitWebDriver',
    `--port=${port}`,
  ]);
  socket.destroy();
  const request = async (path, body) => {
    const options = path.endsWith('screenshot')
      ? {}
      : { method: 'POST', body: JSON.stringify(body) };
    const { value } = await (
      await fetch(`http://127.0.0.1:${port}/session${path}`, options)
    ).json();
    if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  const { sessionId } = await request('', { capabilities: {} });
  const paths = {
    Navigate: 'url',
    ExecuteScript: 'execute/sync',
    PerformActions: 'actions',
    SetWindowRect: 'window/rect',
    TakeScreenshot: 'screenshot',
  };
  const send = (name, body) => request(`/${sessionId}/${paths[name]}`, body);
  // Its driver has one pointer, which is always a mouse, and its window is at least 447 px wide.
  return { ...overWebDriver(send, stop), lacksTouch: true };
}

async function chromium() {
  const browser = await launch();
  const page = await browser.newPage({ hasTouch: true });
  const session = await page.context().newCDPSession(page);
  async function touch(paths) {
    for (const step of paths[0].keys()) {
      const touchPoints = paths.map((path, id) => ({ id, x: path[step][0], y: path[step][1] }));
      await session.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    }
    // A finger that lifts while it moves starts a fling, and the next tap only stops that.
    await pause(paths[0].length > 1 ? 200 : 0);
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  return {
    close: () => browser.close(),
    evaluate: (action, ...args) => page.evaluate(`(${action})(...${JSON.stringify(args)})`),
    goto: (url) => page.goto('about:blank').then(() => page.goto(url)),
    resize: (width, height) => page.setViewportSize({ width, height }),
    screenshot: () => page.screenshot(),
    async drag(pointerType, ...paths) {
      if (pointerType === 'touch') return touch(paths);
      const [[first, ...rest]] = paths;
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point);
      await page.mouse.up();
    },
    wheel: (at, deltaY) => page.mouse.move(...at).then(() => page.mouse.wheel(0, deltaY)),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

export const ENGINES = { chromium, firefox, webkit };
