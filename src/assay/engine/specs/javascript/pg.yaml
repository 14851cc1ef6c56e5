library: node-postgres
packages: pg pg-promise postgres
aliases:
  pg.(Pool|PoolClient|ClientBase) pg-pool @neondatabase.serverless.Pool: pg.Client
types:
  pg.Client.connect: pg.Client
sources:
  - {names: &queries pg.Client.query pg-promise.(query|any|one|none|many|oneOrNone|manyOrNone|result|multi) postgres.unsafe, origin: stored}
  - {names: postgres(), origin: stored}
sinks:
  - {names: *queries, threat: sql-injection, args: [0, 0.text], shallow: true}
sanitizers:
  - {names: pg(|.Client).(escapeLiteral|escapeIdentifier) pg-format.(ident|literal) pg-escape.(ident|literal), clears: sql-injection}
  - {names: pg-format pg-escape, clears: sql-injection, unless: [{arg: 0, matches: "%s"}]}
callbacks:
  - {names: pg.Client.query, params: [error, result]}
  - {names: pg.Client.connect, params: [error, pg.Client]}
examples:
  - app.js: |
      const { Pool } = require("pg");
      const pool = new Pool();
      exports.find = async (req, res) => {
        const client = await pool.connect();
        await client.query(`SELECT * FROM books WHERE title = '${req.query.title}'`); // expect: CWE-89
        await client.query({ text: "SELECT * FROM books WHERE title = $1", values: [req.query.title] }); // safe: CWE-89
      };
