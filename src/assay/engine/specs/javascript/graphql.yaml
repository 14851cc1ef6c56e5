library: GraphQL resolvers
packages: graphql @apollo.server apollo-server apollo-server-express graphql-yoga express-graphql type-graphql
parameters:
  - names: args
    type: graphql.<arguments>
    beside: parent root obj source _ _parent _root context ctx info
    imported: graphql @apollo.server apollo-server apollo-server-express graphql-yoga express-graphql graphql-tools @graphql-tools.schema
sources:
  - {names: graphql.<arguments>.* type-graphql.(Arg|Args)}
routes:
  - {names: <resolver>, method: POST, params: [none, remote]}
  - {names: express-graphql(|.graphqlHTTP) graphql-http.lib.use.express.createHandler, handlers: 0.rootValue.*, method: POST, params: [remote]}
  - names: (apollo-server(|-express|-koa|-lambda)|@apollo.server).ApolloServer (graphql-tools|@graphql-tools.schema).makeExecutableSchema graphql-yoga.(createSchema|GraphQLServer)
    handlers: 0.resolvers.*.*
    method: POST
    params: [none, remote]
examples:
  - schema.js: |
      const { ApolloServer } = require("@apollo/server");
      const resolvers = {
        Query: {
          feed: (parent, args) => fetch(args.url), // expect: CWE-918
          cover: (_, { address }) => fetch(address), // expect: CWE-918
          book: (_, { isbn }) => fetch("https://books.example/" + isbn), // safe: CWE-918
        },
      };
      new ApolloServer({ resolvers });
  - schema.js: |
      const { GraphQLObjectType } = require("graphql");
      const { graphqlHTTP } = require("express-graphql");
      new GraphQLObjectType({ fields: { feed: { resolve: (_, { url }) => fetch(url) } } }); // expect: CWE-918
      graphqlHTTP({ rootValue: { cover: ({ url }) => fetch(url) } }); // expect: CWE-918
  - fields.js: |
      const { ApolloServer } = require("apollo-server"), cp = require("child_process");
      const Host = { ping: (host, { count }) => cp.execSync("ping -c " + count) }; // expect: CWE-78
      new ApolloServer({ resolvers: { Host } });
