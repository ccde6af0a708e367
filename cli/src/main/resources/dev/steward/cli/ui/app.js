// Draws the screen that the address names, and asks for it again every second.
// Text from the server goes into the page only as text nodes.

const find = (selector) => document.querySelector(selector);
const main = find('main');
const search = find('#search');
const sections = [...document.querySelectorAll('nav a')];

let drawn = '';
let pages = 1;
let asking;
let timer;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

function route() {
  const [path, query] = location.hash.replace(/^#\/?/, '').split('?');
  const parameters = new URLSearchParams(query);
  return { path: path || 'models', q: parameters.get('q') ?? '', page: Number(parameters.get('page')) || 0 };
}

function go(q, page) {
  history.replaceState(null, '', `#/${route().path}?${new URLSearchParams({ q, page })}`);
  refresh();
}

function turn(step) {
  const { q, page } = route();
  go(q, Math.max(0, Math.min(pages - 1, page + step)));
}

function relative(time) {
  const seconds = Math.round((new Date(time) - Date.now()) / 1000);
  const [size, unit] = [[86400, 'day'], [3600, 'hour'], [60, 'minute']].find(([length]) => Math.abs(seconds) >= 2 * length) ?? [1, 'second'];
  return new Intl.RelativeTimeFormat('en').format(Math.trunc(seconds / size), unit);
}

const clock = (time) => new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const ticking = (time) => element('time', { dateTime: time, title: clock(time), className: 'ticking' }, relative(time));
const pill = (text, standing) => element('span', { className: `pill ${standing ?? ''}` }, text);

function cell({ text, standing, link, time }) {
  if (link) return element('a', { href: `#/${link}` }, text);
  if (time && new Date(time) > Date.now()) return element('span', {}, clock(time), ' (', ticking(time), ')');
  if (time) return element('time', { dateTime: time }, clock(time));
  return standing ? pill(text, standing) : text;
}

function table({ title, columns, rows, total }, pageTitle) {
  const count = element('span', { className: 'faint' }, rows.length < total ? ` ${rows.length} of ${total.toLocaleString()}` : '');
  const heading = (title !== pageTitle || rows.length < total) && element('h2', {}, title !== pageTitle && title, count);
  if (rows.length === 0) return element('section', {}, element('p', { className: 'faint' }, route().q ? 'Nothing matches.' : 'There are none.'));
  return element('section', {}, heading, element('table', {},
    element('thead', {}, element('tr', {}, columns.map((name) => element('th', { scope: 'col' }, name === title ? 'Kind' : name)))),
    element('tbody', {}, rows.map((row) => element('tr', {},
      row.map((it) => element('td', { className: it.text.length > 48 ? 'long' : '' }, cell(it))))))));
}

function explanation({ reason, message, since, deadline, retired, advice }) {
  if (!reason && !message && !deadline && advice.length === 0) return null;
  const commands = (sentence) => sentence.split('`').map((part, index) => (index % 2 ? element('code', {}, part) : part));
  return element('section', { id: 'why' },
    element('h2', {}, reason ?? 'What to do', reason && since && element('span', { className: 'faint' }, ' began ', ticking(since))),
    message && element('p', {}, message),
    deadline && element('p', { id: 'deadline' }, retired ? 'It is due to be destroyed ' : 'Force ends the destroy ',
      element('strong', {}, ticking(deadline)), `${retired ? '' : ' at the latest'}, on ${clock(deadline)}.`),
    advice.length > 0 && element('ul', {}, advice.map((sentence) => element('li', {}, commands(sentence)))));
}

function migration({ id, phases, locked, message }) {
  return element('section', { id: 'migration' },
    element('h2', {}, 'Migration ', element('span', { className: 'faint' }, `${id} `), locked && pill('locked', 'BUSY')),
    element('ol', { className: 'phases' }, phases.map((phase) => element('li', {}, pill(phase.text, phase.standing)))),
    element('p', {}, message));
}

function pager() {
  const page = Math.min(route().page, pages - 1);
  return element('div', { className: 'pager' },
    element('button', { id: 'previous', disabled: page === 0, onclick: () => turn(-1) }, 'Previous'),
    `Page ${page + 1} of ${pages}`,
    element('button', { id: 'next', disabled: page === pages - 1, onclick: () => turn(1) }, 'Next'));
}

function draw(page, caughtUp) {
  const content = JSON.stringify([page, caughtUp, route()]);
  const selection = getSelection();
  // A redraw would take away what the reader is about to copy.
  if (content === drawn || (drawn && !selection.isCollapsed && main.contains(selection.anchorNode))) return;
  drawn = content;
  if (!page || !caughtUp) {
    main.replaceChildren(element('p', { className: 'faint' }, caughtUp ? 'There is no such thing.' : 'Reading from Kafka…'));
    return;
  }
  const { id, hash } = main.contains(document.activeElement) ? document.activeElement : {};
  pages = page.pages;
  document.title = `${page.title} · Steward`;
  main.replaceChildren(...[
    page.parent && element('div', {}, cell({ ...page.parent, text: `‹ ${page.parent.text}` })),
    element('h1', {}, page.title, page.why && pill(page.why.status, page.why.standing)),
    page.why && explanation(page.why),
    page.migration && migration(page.migration),
    ...page.tables.map((it) => table(it, page.title)),
    pages > 1 && pager(),
  ].filter(Boolean));
  [...main.querySelectorAll('a, button')].find((it) => (id && it.id === id) || (hash && it.hash === hash))?.focus({ preventScroll: true });
}

function showLink(word, standing, trouble) {
  if (find('#link').textContent !== word) find('#link').replaceChildren(pill(word, standing));
  find('#trouble').hidden = !trouble;
  if (find('#trouble').textContent !== (trouble ?? '')) find('#trouble').textContent = trouble ?? '';
}

function show({ kafka, counts, page }) {
  if (kafka.trouble) {
    showLink('Kafka lost', 'BAD', `${kafka.lostAt ? `This is how things stood at ${clock(kafka.lostAt)}. ` : ''}${kafka.trouble}`);
  } else {
    showLink(kafka.caughtUp ? 'live' : 'reading', kafka.caughtUp ? 'GOOD' : 'BUSY');
  }
  for (const section of sections) {
    const { all, bad } = counts[section.dataset.section];
    section.ariaCurrent = route().path.startsWith(section.dataset.section) ? 'page' : null;
    section.firstElementChild.replaceChildren(`${all.toLocaleString()} `, bad > 0 ? pill(`${bad.toLocaleString()} stuck`, 'BAD') : '');
  }
  draw(page, kafka.caughtUp);
}

async function refresh() {
  clearTimeout(timer);
  asking?.abort();
  const request = (asking = new AbortController());
  const { path, q, page } = route();
  try {
    const address = `api/${path.split('/').map(encodeURIComponent).join('/')}?${new URLSearchParams({ q, page })}`;
    const response = await fetch(address, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(10000)]) });
    show(await response.json());
  } catch {
    if (request.signal.aborted) return;
    showLink('offline', 'BAD', 'The dashboard’s server does not answer, so this may be out of date.');
  }
  for (const time of document.querySelectorAll('.ticking')) time.textContent = relative(time.dateTime);
  if (!document.hidden) timer = setTimeout(refresh, 1000);
}

function move(step) {
  const links = [...main.querySelectorAll('tbody a')];
  links[Math.max(0, Math.min(links.length - 1, links.indexOf(document.activeElement) + step))]?.focus();
}

function toggleTheme() {
  const dark = (localStorage.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark';
  document.documentElement.dataset.theme = localStorage.theme = dark ? 'light' : 'dark';
}

function navigated() {
  search.value = route().q;
  drawn = '';
  scrollTo(0, 0);
  refresh();
}

const keys = {
  '/': () => search.focus(),
  j: () => move(1),
  k: () => move(-1),
  '[': () => turn(-1),
  ']': () => turn(1),
  t: toggleTheme,
  ...Object.fromEntries(sections.map((section, index) => [index + 1, () => section.click()])),
};
const keysInSearch = { Enter: () => move(1), ArrowDown: () => move(1), Escape: () => search.blur() };

addEventListener('keydown', (event) => {
  const action = (event.target === search ? keysInSearch : keys)[event.key];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});
addEventListener('hashchange', navigated);
document.addEventListener('visibilitychange', refresh);
search.addEventListener('input', () => go(search.value, 0));
find('#theme').addEventListener('click', toggleTheme);
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
navigated();
