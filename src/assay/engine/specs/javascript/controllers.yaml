library: AdonisJS, Elysia, LoopBack, routing-controllers and tsoa
packages: "@adonisjs.core elysia @loopback.rest routing-controllers tsoa"
aliases:
  "@adonisjs.core.http.HttpContext": <adonis>
types:
  elysia.Elysia.(get|post|put|patch|delete|use): elysia.Elysia
  elysia.Context.request: Request
sources:
  - {names: <adonis>.(params|request.(input|qs|only|param|params|header|headers|plainCookie|raw|validateUsing)) elysia.Context.(query|params|headers)}
  - {names: <adonis>.request.(all|body|except|original) elysia.Context.body, adds: mass-assignment nosql-injection}
  - {names: routing-controllers.(Param|QueryParam|HeaderParam|CookieParam)(|s) routing-controllers.(Body|BodyParam) tsoa.(Path|Query|Header|BodyProp|Body)}
  - {names: "@loopback.rest.(requestBody|param.query.string|param.path.string|param.header.string)"}
routes:
  - {names: elysia.Elysia.(get|post|put|patch|delete), path: 0, handlers: 1, params: [elysia.Context]}
sinks:
  - {names: <adonis>.response.(redirect|redirect.toPath|location) elysia.Context.redirect, threat: open-redirect}
  - {names: <adonis>.response.(download|attachment), threat: path-traversal}
examples:
  - reports.ts: |
      import type { HttpContext } from "@adonisjs/core/http";

      export default class Reports {
        async show({ request, response }: HttpContext) {
          response.download(`reports/${request.input("name")}`); // expect: CWE-22
          response.download(`reports/${Number(request.input("year"))}.pdf`); // safe: CWE-22
        }
      }
