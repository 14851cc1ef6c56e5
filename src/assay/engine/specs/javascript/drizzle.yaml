library: Drizzle and Kysely
packages: drizzle-orm kysely
sinks:
  - {names: (drizzle-orm|kysely).sql.raw kysely.CompiledQuery.raw, threat: sql-injection}
sanitizers:
  - {names: (drizzle-orm|kysely).sql drizzle-orm.(eq|ne|gt|gte|lt|lte|like|ilike|inArray|between|and|or), args: []}
examples:
  - app.ts: |
      import { sql } from "drizzle-orm";
      export async function find(req, res) {
        sql.raw(`SELECT * FROM books WHERE title = '${req.query.title}'`); // expect: CWE-89
        sql`SELECT * FROM books WHERE title = ${req.query.title}`; // safe: CWE-89
      }
