library: XML-RPC and tRPC
packages: xmlrpc @trpc.server
callbacks:
  - {names: xmlrpc.(createServer|createSecureServer).on, params: [none, remote-object], unless: [{arg: 0, equals: [error, NotFound]}]}
  - {names: any.(query|mutation), params: [trpc.<call>], when: [{arg: self, spelled: '(?i)^[\w.]*procedure\b'}]}
sources:
  - {names: trpc.<call>.input}
examples:
  - router.ts: |
      import { publicProcedure } from "./trpc";
      export const feed = publicProcedure.input(feedSchema).query(({ input }) => fetch(input.url)); // expect: CWE-918
      export const home = publicProcedure.query(({ ctx }) => fetch(ctx.home)); // safe: CWE-918
