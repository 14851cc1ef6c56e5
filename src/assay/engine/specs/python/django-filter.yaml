library: django-filter
packages: django_filters
aliases:
  django_filters.(rest_framework|filterset).FilterSet: django_filters.FilterSet
routes:
  # A filter's `method` is given the value that the query asks for.
  - {bases: django_filters.FilterSet, signature: '^(queryset|qs), \w+, value$', params: [django.db.models.QuerySet, none, remote], hook: true}
examples:
  - filters.py: |
      import django_filters
      from django.db import models

      class Books(django_filters.FilterSet):
          def search(self, queryset, name, value):
              queryset.extra(where=[f"{name} = %s"], params=[value])  # safe: CWE-89
              return queryset.extra(where=[f"title = '{value}'"])  # expect: CWE-89
