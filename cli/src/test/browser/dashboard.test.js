// Drives the dashboard in headless Chromium, beside the running sandbox in SANDBOX, which it stops at the end.
// Screenshots go to SCREENSHOTS, if that is set.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

const { STEWARD, SANDBOX, CHROMIUM, SCREENSHOTS, STEWARD_KAFKA_BOOTSTRAP } = process.env;
const HOSTILE = '<img src=x onerror="document.title=\'taken\'">';

const steward = (words, input) => execFileSync(STEWARD, words.split(' '), { input, encoding: 'utf8' });
const produce = (topic, input) => execFileSync('kcat', ['-b', STEWARD_KAFKA_BOOTSTRAP, '-t', `steward.${topic}`, '-K', '|', '-P'], { input });
const record = (key, type, data) => `${key}|${JSON.stringify({ specversion: '1.0', id: '1', source: '/test', type: `steward.${type}`, data })}\n`;
const application = (name, more) => ({ kind: 'Application', model: 'store', name, containers: [{ name, image: 'example:1' }], ...more });

let server, browser, page, address;
const strays = [];

const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const shoot = async (name) => SCREENSHOTS && page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

async function open(section, name) {
  await page.goto(`${address}#/${section}?q=${name}`);
  await page.getByRole('link', { name, exact: true }).first().click();
  await sees('h1', name);
}

before(async () => {
  server = spawn(STEWARD, ['ui', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
  address = String(await once(server.stdout, 'data')).match(/http:\/\/127\.0\.0\.1:\d+\//)[0];
  browser = await chromium.launch({ executablePath: CHROMIUM });
  page = await browser.newPage({ viewport: { width: 1200, height: 760 }, colorScheme: 'light' });
  page.setDefaultTimeout(60000);
  page.on('pageerror', (error) => strays.push(error.message));
  page.on('request', (request) => request.url().startsWith(address) || strays.push(request.url()));
  await page.goto(address);
  await sees('#link', 'live');
});

after(async () => {
  await browser?.close();
  server?.kill();
});

test('a deployment appears without a reload, down to its units and timeline', async () => {
  steward('apply -f -', JSON.stringify([
    { kind: 'Model', name: 'store', resources: [{ kind: 'offer', name: 'store.orders' }, { kind: 'note', name: HOSTILE }] },
    application('orders', { scale: 3, storage: [{ name: 'data', size: '1Gi' }] }),
    application('gateway', { trust: true }),
  ]));
  await sees('tr:has-text("store")', '1/2');
  await open('models', 'store');
  await sees('tr:has-text("store/gateway")', 'blocked');
  await shoot('model');
  await open('applications', 'store/orders');
  await sees('tr:has-text("orders/2")', 'running');
  await sees('section:has-text("Timeline")', 'desired, scale 3');
  await shoot('application');
});

test('a migration shows its phases and the agent that it waits for, and a controller its trouble', async () => {
  const { modelUuid } = JSON.parse(steward('status store -o json')).models[0];
  const caCert = execFileSync('cat', [process.env.CA_CERT], { encoding: 'utf8' });
  const target = { uuid: '00000000-0000-4000-8000-000000000001', addresses: ['controller.invalid'], caCert };
  produce('migrations', record(modelUuid, 'migration.phase-changed', { modelUuid, version: 1, migrationId: 'move-1', phase: 'QUIESCE', target, agents: ['machine-0'] }));
  await open('models', 'store');
  await sees('#migration .BUSY', 'QUIESCE');
  await sees('tr:has-text("machine-0")', 'has not answered QUIESCE');
  await shoot('migration');
  steward('migrate store --abort');
  await sees('#migration .GOOD', 'ABORTDONE');

  // A report that stands in for the updater's, so that nothing is dialled.
  const report = { sequence: 1, observed: {}, controllerUuid: target.uuid, alias: HOSTILE, addresses: target.addresses, status: 'unreachable', message: 'no answer' };
  produce('external-controller-reports', record(target.uuid, 'external-controller.status', report));
  await page.keyboard.press('3');
  await sees('tr:has-text("unreachable")', HOSTILE);
});

test('a retired model shows its time left, its labels and its guard rails, and an annotation stays text', async () => {
  steward('apply --wait -f -', JSON.stringify({ kind: 'Model', name: 'archive', labels: { tier: 'bronze' }, annotations: { note: HOSTILE }, quota: { pods: 5 } }));
  steward('destroy archive --yes --after 30d');
  await page.goto(`${address}#/models?q=tier%3Dbronze`);
  await sees('tr:has-text("archive") .IDLE', 'retired');
  await sees('tr:has-text("tier=bronze")', 'in 29 days');
  await open('models', 'archive');
  await sees('#deadline', 'It is due to be destroyed in 29 days');
  await sees('#why code', 'steward restore archive');
  await sees('tr:has-text("quota.pods")', '5');
  await sees('tr:has-text("annotations.note")', HOSTILE);
  assert.equal(await page.locator('img').count(), 0);
  await shoot('retired');
});

test('a destroy shows its blockers and deadline, and text from events stays text', async () => {
  steward('destroy store --yes --storage release --force --timeout 15m');
  await open('models', 'store');
  await sees('#deadline', /in \d+ minutes/);
  await sees('td', HOSTILE);
  assert.equal(await page.locator('img').count(), 0);
  assert.equal(await page.title(), 'model store · Steward');
  await sees('#why code', 'steward remove store --resource offer store.orders');
  await shoot('destroy');

  produce('models', record('k', HOSTILE, {}));
  await page.keyboard.press('4');
  await sees('td', '<img src=x');
  assert.equal(await page.locator('img').count(), 0);
});

test('10,000 applications are paged, searched and opened by keyboard', async () => {
  // Reports that stand in for the provisioner's.
  const modelUuid = '00000000-0000-4000-8000-000000000002';
  produce('application-reports', Array.from({ length: 10000 }, (_, n) => record(`${modelUuid}/app${n}`, 'application.status',
    { sequence: 1, observed: {}, modelUuid, name: `app${n}`, status: 'active', message: '', scale: 0, readyUnits: 0 })).join(''));
  await page.keyboard.press('2');
  await sees('nav a[aria-current]', /10,0\d\d/);
  await sees('.pager', 'Page 1 of 101');
  assert.equal(await page.locator('tbody tr').count(), 100);
  await page.keyboard.press(']');
  await sees('.pager', 'Page 2 of 101');

  await page.keyboard.press('/');
  const start = performance.now();
  await page.keyboard.insertText('APP9876');
  await page.waitForFunction(() => document.querySelectorAll('tbody tr').length === 1);
  console.log(`The search took ${Math.round(performance.now() - start)} ms.`);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await sees('h1', '/app9876');
});

test('the theme follows the system until it is chosen, and the choice is kept', async () => {
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.notEqual(await background(), light);
  await open('models', 'store');
  await shoot('dark');
  await page.keyboard.press('t');
  await page.reload();
  assert.equal(await background(), light);
});

test('it only reads, and loads nothing from elsewhere', async () => {
  assert.equal((await fetch(`${address}api/models`, { method: 'POST' })).status, 405);
  assert.deepEqual(strays, []);
});

test('it says when it has lost Kafka, and then its own server, and keeps what it knew', async () => {
  steward(`down --dir ${SANDBOX}`);
  await sees('#link', 'Kafka lost');
  await sees('#trouble', 'This is how things stood at');
  await sees('h1', 'model store');
  await shoot('lost');
  server.kill();
  await sees('#link', 'offline');
});
