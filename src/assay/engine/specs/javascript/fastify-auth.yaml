library: Fastify
routes:
  - {names: fastify, does: router, handlers: []}
  - {names: fastify.register, does: router, path: 1.prefix, handlers: 0}
  - {names: fastify.addHook, does: use, handlers: 1}
sources:
  - {names: fastify.FastifyRequest.user, origin: identity}
roles:
  - {role: throttles-all, when: [{imported: "@fastify.rate-limit"}]}
  - {role: csrf-protection, when: [{imported: "@fastify.csrf-protection"}]}
examples:
  - app.js: |
      const app = require("fastify")();
      app.delete("/notes", (request, reply) => Note.deleteMany({}));  // expect: CWE-306
      app.register((staff) => {
        staff.addHook("onRequest", staff.authenticate);
        staff.delete("/tags", (request, reply) => Tag.deleteMany({}));  // safe: CWE-306
      }, { prefix: "/staff" });
