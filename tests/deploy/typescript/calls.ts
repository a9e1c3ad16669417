// Calls every operation through types that were generated from openapi.yaml, with no cast.
// `tests/deploy/client` compiles and runs it. It prints each route that answered.

import createClient from "openapi-fetch";
import type { paths } from "./givens.js";

declare const process: { env: Record<string, string> };

const GOOD = "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";
const MISPRINT = GOOD.replace("....1.....5", "..........5");

const client = createClient<paths>({
  baseUrl: process.env.GIVENS_URL,
  headers: { Authorization: `Bearer ${process.env.GIVENS_TOKEN}` },
});
client.use({
  onResponse({ response, schemaPath }) {
    if (response.ok) console.log(schemaPath);
  },
});

function expect<T>(found: T, wanted: T): void {
  const [left, right] = [JSON.stringify(found), JSON.stringify(wanted)];
  if (left !== right) throw new Error(`${left} is not ${right}`);
}

type Failed = { error: unknown };

/** The first result of a reply, which must be an answer. */
function first<R extends object>(results: R[] | undefined): Exclude<R, Failed> {
  const isAnswer = (result: R): result is Exclude<R, Failed> => !("error" in result);
  const result = results?.[0];
  if (!result || !isAnswer(result)) throw new Error(`no answer: ${JSON.stringify(result)}`);
  return result;
}

const body = { grid: GOOD };

const checked = await client.POST("/validate", { body: { grids: [MISPRINT, { grid: GOOD }] } });
expect(first(checked.data?.results).violations[0].cells, ["r3c6", "r7c4"]);
expect([checked.data?.profile, checked.data?.summary.valid], ["nikoli", 1]);

// A book's broken promise has a verdict and no status.
const solved = first((await client.POST("/solve", { body })).data?.results);
expect("status" in solved && solved.status, "unique");
expect(first((await client.POST("/rate", { body })).data?.results).grade, "medium");
expect(first((await client.POST("/explain", { body })).data?.results).steps[0].houses[0].kind, "box");
expect(first((await client.POST("/canonicalize", { body })).data?.results).canonical.length, 81);

const analysed = await client.POST("/analyze", { body, params: { query: { max_size: 4 } } });
expect(first(analysed.data?.results).grid, GOOD);

const repaired = await client.POST("/repair", { body: { grid: MISPRINT } });
expect(first(repaired.data?.results).grid, GOOD);

const played = await client.POST("/duidoku", { body: { grid: "1..............." } });
expect(first(played.data?.results).outcome, "win");

const game = { grid: GOOD, entries: GOOD, candidates: { r1c1: [1, 3] } };
const hinted = await client.POST("/hint", { body: game });
expect(first(hinted.data?.results).mistakes, [{ cell: "r1c1", digit: 4, kind: "candidate" }]);

const made = await client.POST("/generate", { body: {}, params: { query: { count: 2, seed: 7 } } });
expect([made.data?.results.length, made.data?.seed], [2, 7]);

expect((await client.POST("/convert", { body, parseAs: "text" })).data, `${GOOD}\n`);
const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
const sheet = await client.POST("/show", { body: drawing, bodySerializer: String, parseAs: "text" });
expect(sheet.data?.includes('data-pages="1"'), true);
const book = await client.POST("/render", { body, params: { query: { page: "a5" } }, parseAs: "blob" });
expect(await book.data?.slice(0, 4).text(), "%PDF");

const uploaded = await client.POST("/validate", {
  params: { query: { profile: "sound", format: "json" } },
  body: { file: [GOOD], catalogue: [GOOD] },
  bodySerializer(parts) {
    const form = new FormData();
    for (const [field, texts] of Object.entries(parts)) {
      for (const text of texts) form.append(field, new Blob([text]), `${field}.txt`);
    }
    return form;
  },
});
expect(first(uploaded.data?.results).violations[0].rule, "repeat");

const refused = await client.POST("/solve", { body: { grid: GOOD.slice(1) } });
expect([refused.error?.status, refused.error?.code], [422, "unreadable"]);

for (const probe of ["/healthz", "/readyz", "/metrics"] as const) {
  await client.GET(probe, { parseAs: "text" });
}
