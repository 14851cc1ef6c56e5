library: SvelteKit, Remix, Nuxt and serverless handlers
packages: "@sveltejs.kit @remix-run.node h3 aws-lambda"
aliases:
  h3.getQuery: getQuery
  h3.readBody: readBody
  h3.getRouterParam: getRouterParam
  h3.sendRedirect: sendRedirect
  aws-lambda.APIGatewayProxyEvent(|V2) aws-lambda.APIGatewayEvent: aws-lambda.<event>
types:
  <request-event>.request: Request
parameters:
  - {names: event, type: aws-lambda.<event>, beside: context}
  - {names: event, type: aws-lambda.<event>, imported: aws-sdk aws-lambda @aws-sdk.client-dynamodb @aws-sdk.client-s3}
sources:
  - {names: <request-event>.(params|url.searchParams|cookies.get) getQuery getRouterParam h3.(getCookie|getHeader|getRouterParams)}
  - {names: readBody, adds: mass-assignment nosql-injection}
  - {names: aws-lambda.<event>.(queryStringParameters|pathParameters|body|headers)}
routes:
  - files: (^|/)routes/(?P<path>(.*/)?)\+(page\.|layout\.)?server\.[jt]s$
    functions: GET|POST|PUT|PATCH|DELETE|load
    params: [<request-event>]
  - {files: '(^|/)app/routes/(?P<path>.*)\.[jt]sx?$', functions: loader|action, params: [<request-event>]}
sinks:
  - {names: (@remix-run.node|react-router).redirect, threat: open-redirect}
  - {names: sendRedirect @sveltejs.kit.redirect, threat: open-redirect, args: 1}
examples:
  - src/routes/feed/+server.js: |
      export async function GET({ url }) {
        await fetch(url.searchParams.get("feed")); // expect: CWE-918
        await fetch("https://books.example/" + url.searchParams.get("isbn")); // safe: CWE-918
      }
