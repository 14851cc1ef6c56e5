library: Graphene, Strawberry and Ariadne
packages: graphene strawberry ariadne
aliases:
  graphene_django.DjangoObjectType graphene_django.types.DjangoObjectType graphene_sqlalchemy.SQLAlchemyObjectType graphene.Interface: graphene.ObjectType
  graphene.(relay.ClientIDMutation|ClientIDMutation): graphene.Mutation
  ariadne.(QueryType|MutationType|SubscriptionType): ariadne.ObjectType
types:
  graphene.ResolveInfo.context: werkzeug.Request django.http.HttpRequest
routes:
  - {bases: graphene.ObjectType, functions: (resolve|subscribe)_\w+, params: [graphene.ResolveInfo], inputs: true}
  - {bases: graphene.Mutation, functions: mutate|mutate_and_get_payload, params: [graphene.ResolveInfo], inputs: true}
  - {names: strawberry.(field|mutation|subscription), inputs: true, injected: strawberry.(Info|types.Info|Parent)}
  - {names: ariadne.ObjectType.(field|set_field|source), params: [none, graphene.ResolveInfo], inputs: true}
examples:
  - app.py: |
      import os
      import graphene, strawberry

      class Query(graphene.ObjectType):
          def resolve_ping(root, info, host):
              os.system("ping " + host)  # expect: CWE-78
              os.system("echo " + info.field_name)  # safe: CWE-78

      class Restart(graphene.Mutation):
          @classmethod
          def mutate(cls, root, info, service):
              os.system("restart " + service)  # expect: CWE-78

      @strawberry.type
      class Mutation:
          @strawberry.mutation
          def stop(self, service: str, delay: int):
              os.system(f"stop {service}")  # expect: CWE-78
              os.system(f"sleep {delay}")  # safe: CWE-78
