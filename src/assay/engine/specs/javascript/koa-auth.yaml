library: Koa
routes:
  - {names: koa koa.Router, does: router, path: 0.prefix, handlers: []}
  - {names: koa.use koa.Router.use, does: use-next, path: 0}
  - {names: koa-mount, does: router, path: 0}
roles:
  - {role: authenticates, names: koa-jwt koa-basic-auth}
  - {role: cookie-sessions, when: [{imported: koa-session koa-generic-session}]}
  - {role: csrf-protection, names: koa-csrf}
examples:
  - app.js: |
      const Router = require("@koa/router");
      const jwt = require("koa-jwt");
      const router = new Router({ prefix: "/api" });
      router.delete("/notes", (ctx) => Note.deleteMany({}));  // expect: CWE-306
      router.use(jwt({ secret }));
      router.delete("/tags", (ctx) => Tag.deleteMany({}));  // safe: CWE-306
