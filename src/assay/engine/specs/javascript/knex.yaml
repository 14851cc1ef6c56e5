library: Knex
packages: knex objection
aliases:
  knex.(knex|Knex|Knex.Transaction|Knex.QueryBuilder): knex
types:
  knex.(transaction|select|from|table|where*|andWhere*|orWhere*|join|leftJoin|innerJoin|orderBy|groupBy|limit|offset|first|returning): knex
sources:
  - {names: knex.(select|first|where*|andWhere*|orWhere*|raw|orderBy|limit), origin: stored}
sinks:
  - names: >
      knex.(raw|whereRaw|andWhereRaw|orWhereRaw) knex.schema.raw objection.raw
      any.(whereRaw|andWhereRaw|orWhereRaw|havingRaw|orHavingRaw|orderByRaw|groupByRaw|joinRaw|fromRaw|rawQuery)
    threat: sql-injection
  - {names: knex.(insert|update), threat: mass-assignment, shallow: true, quiet: true}
sanitizers:
  - {names: knex() knex.(from|table|join|leftJoin|innerJoin|groupBy|offset|del|count), args: []}
callbacks:
  - {names: knex.transaction, params: [knex]}
examples:
  - app.js: |
      const db = require("knex")({ client: "pg" });
      exports.find = async (req, res) => {
        await db("books").whereRaw(`title = '${req.query.title}'`); // expect: CWE-89
        await db("books").whereRaw("title = ?", [req.query.title]); // safe: CWE-89
      };
