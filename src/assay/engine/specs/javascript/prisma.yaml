library: Prisma
packages: "@prisma.client"
aliases:
  "@prisma.client": prisma
types:
  prisma.PrismaClient.$extends: prisma.PrismaClient
sources:
  - {names: any.(findUnique|findFirst)(|OrThrow) any.(findMany|$queryRaw|$queryRawUnsafe), origin: stored}
  - {names: any.(create|update|upsert|delete), origin: stored, when: [{imported: "@prisma.client"}, {arg: [0.data, 0.where], kind: map}]}
sinks:
  - {names: any.($queryRawUnsafe|$executeRawUnsafe) prisma.Prisma.raw, threat: sql-injection}
  - names: any.(create|update|updateMany|upsert)
    threat: mass-assignment
    args: [0.data, 0.update]
    shallow: true
    quiet: true
    when: [{imported: "@prisma.client"}, {arg: 0, kind: map}]
  # An object in a field's place is read as operators, such as `{not: ""}`.
  - {names: any.(findFirst|findFirstOrThrow|updateMany|deleteMany), threat: nosql-injection, args: 0.where.*, shallow: true, quiet: true, when: [{imported: "@prisma.client"}]}
sanitizers:
  - {names: any.$executeRaw prisma.Prisma.(sql|join), args: []}
examples:
  - app.ts: |
      import { PrismaClient } from "@prisma/client";
      const prisma = new PrismaClient();
      export async function find(req, res) {
        await prisma.$queryRawUnsafe(`SELECT * FROM books WHERE title = '${req.query.title}'`); // expect: CWE-89
        await prisma.$queryRaw`SELECT * FROM books WHERE title = ${req.query.title}`; // safe: CWE-89
        await prisma.reader.update({ where: { id: 1 }, data: req.body }); // expect: CWE-915
        await prisma.reader.update({ where: { id: 1 }, data: { name: req.body.name } }); // safe: CWE-915
      }
  - reset.js: |
      const prisma = new (require("@prisma/client").PrismaClient)();

      exports.reset = async (req, res) => {
        await prisma.user.findFirst({ where: { resetToken: req.body.token } }); // expect: CWE-943
        await prisma.user.findFirst({ where: { resetToken: String(req.body.token) } }); // safe: CWE-943
        await prisma.user.findFirst({ where: { resetToken: { equals: req.body.token } } }); // safe: CWE-943
      };
