// What the SVG and the HTML page can both do.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';

import {
  addressOf,
  chain,
  draw,
  eventually,
  frameOf,
  framesOf,
  hashOf,
  inBrowser,
  linesOf,
  namesOf,
  point,
  scrollDown,
  served,
  textOf,
} from './harness.js';

const BASIC = 'main;small;inner 10\nmain;small;other 90\nmain;zbig;inner 300\n';
const WHOLE = ['all', 'main', 'small', 'inner', 'other', 'zbig', 'inner'];
const SMALL = ['all', 'main', 'small', 'inner', 'other'];
const LONG = 'com.example.storage.Journal.append';
// At about 1000 px, `narrow` is 10 px wide and `speck` 0.1 px.
const THIN = `main;narrow;${LONG} 99\nmain;narrow;speck 1\nmain;wide 9900\n`;
const DUST = linesOf(1000, (i) => `main;dust${i} 1`);
const HOSTILE = [
  '</script><script>alert(1)</script>',
  ']]><!--',
  '<img src=x onerror=alert(1)>',
  'semi;colon',
  '100%',
  '%41',
  'twin',
  'twin@1',
  '__proto__',
  'constructor',
  'a&search=b#c',
  '{{script}}',
  `"quotes' \\`,
];
const POLICY = "default-src 'none'; img-src 'self'; style-src 'self'";

const typed = (page) => page.locator('#search').evaluate((input) => input.value);
const matched = (page) => textOf(page, '#matched');

const pinWords = (page) => page.locator('.fw-pins text').allTextContents();

function checkPins(check, open) {
  check('hot spots follow the zoom, and a click on one searches for its function', async (page) => {
    await open(page, 'main;a;f(x) 30\nmain;a;g 10\nmain;b;h 60\n');
    const listed = async (count) => (await pinWords(page)).slice(-3 * count);
    assert.deepEqual(await listed(3), ['1', 'h', '60.0%', '2', 'f(x)', '30.0%', '3', 'g', '10.0%']);
    await point(page, 'click', 'a');
    assert.deepEqual(await listed(2), ['1', 'f(x)', '30.0%', '2', 'g', '10.0%']);
    assert.ok(!(await pinWords(page)).includes('h'));
    await page.locator('.fw-pins text', { hasText: 'f(x)' }).first().click();
    assert.equal(await matched(page), 'Matched: 75% of the view, 30% of the whole');
  });

  check('a zoom brings back the rows of a needle', async (page) => {
    const tower = Array.from({ length: 12 }, (_, i) => `step${i}`);
    await open(page, `main;wide 990\nmain;${tower.join(';')} 10\n`);
    assert.ok(!(await namesOf(page)).includes('step11'));
    await point(page, 'click', 'step0');
    assert.ok((await namesOf(page)).includes('step11'));
  });
}

async function search(page, text) {
  await page.keyboard.press('Control+f');
  await page.keyboard.type(text);
}

/** Folded text cannot hold a semicolon in a name; speedscope's format can. */
const profileOf = (names) =>
  JSON.stringify({
    $schema: 'https://www.speedscope.app/file-format-schema.json',
    shared: { frames: names.map((name) => ({ name })) },
    profiles: [
      {
        type: 'sampled',
        name: 'p',
        unit: 'none',
        startValue: 0,
        endValue: names.length,
        samples: names.map((_, i) => [i]),
        weights: names.map(() => 1),
      },
    ],
  });

function checkZoom(check, open) {
  check('hovering gives the name, total, self and shares', async (page) => {
    await open(page, 'main;parse 30\nmain;parse;lex 10\nmain 120\n');
    await point(page, 'move', 'parse');
    assert.equal(
      await textOf(page, '#details'),
      'parse · total 40 samples (25.00%) · self 30 samples (18.75%)',
    );
    await page.mouse.move(1, 1);
    assert.match(await textOf(page, '#details'), /to zoom/);
  });

  check('a zoom fits labels again and shows frames that were too thin', async (page) => {
    await open(page, THIN);
    assert.equal((await frameOf(page, LONG)).label, '');
    assert.deepEqual(await namesOf(page), ['all', 'main', 'narrow', LONG, 'wide']);
    await point(page, 'click', 'narrow');
    assert.deepEqual(await namesOf(page), ['all', 'main', 'narrow', LONG, 'speck']);
    assert.equal((await frameOf(page, LONG)).label, LONG);
    assert.equal((await frameOf(page, 'narrow')).width, (await frameOf(page, 'all')).width);
    await point(page, 'click', 'all');
    assert.deepEqual(await namesOf(page), ['all', 'main', 'narrow', LONG, 'wide']);
  });

  check('slivers in a crowded graph can still be pointed at', async (page) => {
    const slivers = linesOf(400, (i) => `f${100 + i};a;b;c 1`);
    await open(page, slivers);
    const { x, y, width } = await frameOf(page, 'all');
    await page.mouse.click(x + (width * 200.5) / 400, y - 9);
    assert.deepEqual(await namesOf(page), ['all', 'f300', 'a', 'b', 'c']);
  });

  check('Esc and Reset undo both zoom and search', async (page) => {
    await open(page, BASIC);
    for (const reset of [() => page.keyboard.press('Escape'), () => page.click('#unzoom')]) {
      await point(page, 'click', 'small');
      await search(page, 'in');
      await reset();
      assert.deepEqual(await namesOf(page), WHOLE);
      assert.deepEqual([await matched(page), await typed(page), await hashOf(page)], ['', '', '']);
    }
  });

  check('arrows move, Enter zooms in and Backspace zooms out', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'all');
    for (const key of ['ArrowUp', 'ArrowUp', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
    assert.deepEqual(await namesOf(page), SMALL);
    await page.keyboard.press('Backspace');
    assert.equal(await hashOf(page), '#zoom=main');
  });

  check('the graph fills the window and follows its width', async (page) => {
    await open(page, BASIC);
    for (const width of [1700, 600]) {
      await page.setViewportSize({ width, height: 800 });
      const fills = ({ left, right }) => left === 12 && right > width - 50 && right < width;
      await eventually(async () => fills(await frameOf(page, 'all')), true);
    }
  });

  check('a reversed graph zooms from a leaf to its callers', async (page) => {
    await open(page, BASIC, '--reverse');
    await point(page, 'click', 'inner');
    assert.deepEqual(await namesOf(page), ['all', 'inner', 'small', 'main', 'zbig', 'main']);
    await search(page, 'zbig');
    assert.equal(await matched(page), 'Matched: 96.8% of the view, 75% of the whole');
  });

  check('each half of a sandwich zooms by itself', async (page) => {
    await open(page, 'a;f;x 10\nb;f;y 30\nc 60\n', '--sandwich', 'f');
    await point(page, 'click', 'a');
    assert.deepEqual(await namesOf(page), ['a', 'f', 'x', 'y']);
    await point(page, 'click', 'y');
    assert.deepEqual(await namesOf(page), ['a', 'f', 'y']);
    assert.equal(await hashOf(page), '#zoom=y&callers=a');
    await point(page, 'click', 'f');
    assert.deepEqual(await namesOf(page), ['a', 'b', 'f', 'x', 'y']);
  });
}

function checkSearch(check, open) {
  check('search follows each key, and only matches keep their colour', async (page) => {
    await open(page, BASIC);
    const before = await framesOf(page);
    await search(page, 'm');
    assert.equal(await matched(page), 'Matched: 100%');
    await page.keyboard.type('al');
    assert.equal(await matched(page), 'Matched: 25%');
    const kept = (await framesOf(page)).filter(({ fill }, i) => i > 0 && fill === before[i].fill);
    assert.deepEqual(
      kept.map(({ name }) => name),
      ['small'],
    );
  });

  check('search takes a regular expression, or plain text if it is not one', async (page) => {
    await open(page, 'operator() 1\nread 3\nthread 4\n');
    await search(page, '^(read|op)');
    assert.equal(await matched(page), 'Matched: 50%');
    await search(page, 'operator(');
    assert.equal(await matched(page), 'Matched as plain text: 12.5%');
  });

  check('case counts until the toggle is pressed', async (page) => {
    await open(page, 'Parse 1\nparse 3\n');
    await search(page, 'Parse');
    assert.equal(await matched(page), 'Matched: 25%');
    await page.click('#ignorecase');
    assert.equal(await matched(page), 'Matched: 100%');
    assert.equal(await page.getAttribute('#ignorecase', 'aria-pressed'), 'true');
    await page.keyboard.press('Control+i');
    assert.equal(await matched(page), 'Matched: 25%');
  });

  check('next and previous go round the matches', async (page) => {
    await open(page, 'a;hit1 1\nb;hit2 1\nc;hit3 1\n');
    await search(page, 'hit');
    const press = (key) => () => page.keyboard.press(key);
    const click = (selector) => () => page.click(selector);
    const steps = [
      press('Enter'),
      press('Shift+Enter'),
      click('#next'),
      press('n'),
      click('#previous'),
    ];
    const seen = [];
    for (const step of steps) {
      await step();
      seen.push(await textOf(page, '#details b'));
    }
    assert.deepEqual(seen, ['hit1', 'hit3', 'hit1', 'hit2', 'hit1']);
    assert.match(await textOf(page, '.fw-row'), /1 of 3/);
  });

  check('a match too thin to draw counts, and next zooms until it shows', async (page) => {
    await open(page, THIN);
    await search(page, 'speck');
    assert.equal(await matched(page), 'Matched: <0.1%');
    await page.keyboard.press('Enter');
    assert.equal((await frameOf(page, 'speck')).label, 'speck');
  });

  check('the matched share is of the view and of the whole', async (page) => {
    await open(page, BASIC);
    await search(page, 'inner');
    assert.equal(await matched(page), 'Matched: 77.5%');
    await point(page, 'click', 'small');
    assert.equal(await matched(page), 'Matched: 10% of the view, 77.5% of the whole');
  });

  check('the matched share counts recursion once and includes undrawn frames', async (page) => {
    await open(page, `main;f;g;f;f 3000\nmain;rest 6000\n${DUST}`);
    assert.ok(!(await namesOf(page)).includes('dust0'));
    await search(page, '^f$');
    assert.equal(await matched(page), 'Matched: 30%');
    await search(page, 'dust');
    assert.equal(await matched(page), 'Matched: 10%');
  });

  check('the viewer says how much --detail dropped', async (page) => {
    const notice = page.getByText(/10\.0% of the weight ends.*--detail all keeps them/);
    await open(page, `main;rest 9000\n${DUST}`, '--detail', '10');
    assert.ok(await notice.isVisible());
    await search(page, 'rest');
    assert.equal(await matched(page), 'Matched: at least 90%');
    await open(page, `main;rest 9000\n${DUST}`, '--detail', 'all');
    assert.equal(await notice.count(), 0);
  });
}

function checkAddress(check, open, format) {
  check('the address holds zoom and search, and Back undoes each', async (page) => {
    await open(page, BASIC);
    await point(page, 'click', 'small');
    await search(page, 'inner');
    assert.equal(await hashOf(page), '#zoom=main;small&search=inner');
    await page.goBack();
    await eventually(() => typed(page), '');
    assert.deepEqual(await namesOf(page), SMALL);
    await page.goBack();
    await eventually(() => namesOf(page), WHOLE);
    await page.goForward();
    await eventually(() => namesOf(page), SMALL);
  });

  check('?s= searches, and Esc clears it for good', async (page) => {
    await page.goto(`${draw(format, BASIC)}?s=in+er%7Cnothing`);
    assert.equal(await matched(page), 'Matched: 77.5%');
    await page.keyboard.press('Escape');
    await page.reload();
    assert.equal(await matched(page), '');
  });

  check("a link works on another build's graph, as far as its path goes", async (page) => {
    const next = draw(format, 'main;added 50\nmain;small;inner 25\nmain;small;new 25\n');
    await page.goto(`${next}#zoom=main;small;other&search=inner`);
    assert.deepEqual(await namesOf(page), ['all', 'main', 'small', 'inner', 'new']);
    assert.equal(await matched(page), 'Matched: 50% of the view, 25% of the whole');
  });

  check('a garbled address gives the whole graph', async (page) => {
    const hash = '#zoom=%E0%A4;@9&__proto__=x&view=x&metric=x&thread=x&order=x&theme=x&=&&';
    await page.goto(draw(format, BASIC) + hash);
    assert.deepEqual(await namesOf(page), WHOLE);
  });
}

function checkSafety(check, open, format) {
  check('hostile names stay text, and survive the address', async (page) => {
    const title = '</title></script>]]><img src=x onerror=alert(1)> R&D {{style}}';
    const dialogs = [];
    page.on('dialog', (dialog) => (dialogs.push(dialog.message()), dialog.dismiss()));
    await open(page, profileOf(HOSTILE), '--raw-names', '--title', title, '--notes', '--> --fast');
    assert.deepEqual((await namesOf(page)).sort(), ['all', ...HOSTILE].sort());
    assert.ok(await page.getByText(title).isVisible());
    for (const name of HOSTILE) {
      await point(page, 'click', name);
      assert.equal(await textOf(page, '#details b'), name);
      assert.deepEqual(await namesOf(page), ['all', name]);
      await page.keyboard.press('Escape');
    }
    await point(page, 'click', 'a&search=b#c');
    await page.reload();
    assert.deepEqual(await namesOf(page), ['all', 'a&search=b#c']);
    assert.deepEqual([dialogs, await page.locator('img').count()], [[], 0]);
  });

  check('control characters in names leave the other names in place', async (page) => {
    await open(page, profileOf(['a\x01b', 'c\nd', 'e\r\u2028\uffff\x7ff', 'last']));
    const names = await namesOf(page);
    assert.match(names.join(' '), /^all a.+b c.+d e.+f last$/s);
    for (const name of names.slice(1)) {
      await point(page, 'click', name);
      assert.deepEqual(await namesOf(page), ['all', name]);
      await page.keyboard.press('Escape');
    }
  });

  async function assertStill(page) {
    const frames = await framesOf(page);
    assert.deepEqual(
      frames.map(({ name }) => name),
      WHOLE,
    );
    assert.ok(
      frames.every(({ width, height, fill }) => width > 5 && height > 10 && /^#/.test(fill)),
    );
    assert.equal((await frameOf(page, 'zbig')).label, 'zbig');
    assert.equal(await page.locator('button, input, select').count(), 0);
    assert.equal(
      await page
        .getByText(/zoom|search|reset/i)
        .locator('visible=true')
        .count(),
      0,
    );
  }

  check('--no-script gives the whole picture and no script', async (page) => {
    await open(page, BASIC, '--no-script');
    assert.equal(await page.locator('script').count(), 0);
    await assertStill(page);
  });

  check('a blocking content policy leaves the whole picture and no dead control', (page) =>
    served(draw(format, BASIC), { 'content-security-policy': POLICY }, async (address) => {
      await page.goto(address);
      await assertStill(page);
    }),
  );

  check('nothing is requested but the file itself', async (page) => {
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    const address = draw(format, BASIC);
    await page.goto(address);
    await point(page, 'click', 'small');
    await search(page, 'inner');
    await page.evaluate(() => document.fonts.ready);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith('data:')),
      [address],
    );
  });
}

inBrowser('exploring a graph', (anyCheck) => {
  for (const [format, budget] of [
    ['svg', 76_000],
    ['html', 150_000],
  ]) {
    const check = (name, body) => anyCheck(`${format}: ${name}`, body);
    const open = (page, profile, ...args) => page.goto(draw(format, profile, ...args));
    for (const group of [checkZoom, checkSearch, checkAddress, checkSafety, checkPins])
      group(check, open, format);

    check(`the viewer adds under ${budget} bytes`, async () => {
      const sizeOf = (...args) => statSync(new URL(draw(format, 'a;b 1\n', ...args))).size;
      const added = sizeOf() - sizeOf('--no-script');
      assert.ok(added < budget, `it adds ${added}`);
    });
  }

  anyCheck(
    'svg: the toolbar follows a scroll, and keeps clicks from what it covers',
    async (page) => {
      const tall = linesOf(400, (i) => `f${i};${chain('g', 70)} 1`);
      await page.goto(draw('svg', tall));
      assert.equal(await scrollDown(page.locator(':root'), 300), 300);
      await eventually(async () => (await page.locator('.fw-toolbar').boundingBox()).y, 0);
      await page.click('#ignorecase');
      assert.equal(await hashOf(page), '#ignorecase=1');
    },
  );

  anyCheck('svg: inside an <object> it keeps its own width and still zooms', async (page) => {
    const picture = draw('svg', BASIC, '--width', '600');
    await page.goto(addressOf(`<object data="${picture}"></object>`, 'html'));
    const inner = page.frames()[1];
    await inner.locator('#frames > g', { hasText: 'small' }).click();
    assert.deepEqual(await namesOf(inner), SMALL);
    assert.equal((await frameOf(inner, 'all')).width, 576);
  });
});
