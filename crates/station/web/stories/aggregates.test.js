import assert from 'node:assert/strict';
import { test } from 'node:test';

import { button, orderAt, select, stage, until } from './support/browser.js';

const AREA = [1700, 2000];
const SCENARIO = `
format = 1
name = "Two levels"
terrain = { size_km = 4, seed = 3, style = "plain", cell_m = 20 }
resolution = "company"
sides = [{ name = "blue" }, { name = "red", commander = "hold" }]
detail = [{ at = [${AREA}], radius_m = 400 }]
units = [{ side = "blue", name = "Alpha", type = "tank-company", at = [800, 2000] }]
`;

test('a player sends an aggregate into an area of detail, where its vehicles appear', async (t) => {
  const { station, open } = await stage(t);
  const { Blue: seat } = await station.host(SCENARIO, [{ name: 'Blue', role: 'player', side: 'blue' }]);
  await station.call(seat.key, 'POST /api/battle/plan', {});
  const view = async () => (await station.call(seat.key, 'GET /api/battle')).frame.view;
  const page = await open(station.linkOf(seat));
  await select(page, 'Alpha');
  await page.getByText('company, aggregate').waitFor();
  assert.equal((await view()).bodies.length, 0);

  await orderAt(page, AREA, 'Move');
  await button(page, '100×').click();
  await button(page, 'H-hour').click();
  await until(async () => (await view()).bodies.length > 0);
  await page.getByText('company, aggregate').waitFor({ state: 'hidden' });
  await page.getByText('Alpha: move').waitFor();
  assert.equal(await page.getByText('is taking losses').count(), 0);
});
