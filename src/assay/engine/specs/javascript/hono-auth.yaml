library: Hono
routes:
  - {names: hono.Hono, does: router, handlers: []}
  - {names: hono.Hono.basePath, does: router, path: 0, handlers: []}
  - {names: hono.Hono.(use|route), does: use-next, path: 0}
roles:
  - {role: authenticates, names: hono.jwt.jwt hono.basic-auth.basicAuth hono.bearer-auth.bearerAuth}
  - {role: csrf-protection, names: hono.csrf.csrf}
examples:
  - app.js: |
      import { Hono } from "hono";
      import { jwt } from "hono/jwt";
      const app = new Hono();
      app.use("/staff/*", jwt({ secret }));
      app.delete("/notes", (c) => Note.deleteMany({}));  // expect: CWE-306
      app.delete("/staff/tags", (c) => Tag.deleteMany({}));  // safe: CWE-306
