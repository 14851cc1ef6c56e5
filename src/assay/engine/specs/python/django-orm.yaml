library: Django ORM
packages: django.db
aliases:
  django.db.models.(Manager|manager.Manager|query.QuerySet): django.db.models.QuerySet
  django.contrib.auth.(get_user_model|models.User|models.AbstractUser|models.AbstractBaseUser|models.Group): django.db.models.Model
types:
  django.db.models.Model.(objects|_default_manager) any.objects django.views.View.get_queryset: django.db.models.QuerySet
  django.db.models.QuerySet.(all|filter|exclude|order_by|annotate|select_related|prefetch_related|select_for_update|distinct|only|defer|using|values|values_list|extra|get_queryset): django.db.models.QuerySet
sources:
  - names: >
      django.db.models.QuerySet.(all|filter|exclude|order_by|annotate|values|values_list|select_related|prefetch_related|get|aget|first|afirst|last|latest|earliest|get_or_create|update_or_create|raw)
      django.shortcuts.(get_object_or_404|get_list_or_404)
    origin: stored
  # Read in the methods of its own model, a field holds what was stored.
  - {names: django.db.models.(CharField|TextField), origin: stored, unless: [{arg: choices}]}
  - {names: any.(all|filter|order_by), origin: stored, when: [{imported: django}, {arg: self, spelled: '\w_set$|request\.user\.\w+s$'}]}
sinks:
  - {names: django.db.models.QuerySet.raw django.db.models.expressions.RawSQL, threat: sql-injection, args: [0, raw_query, sql]}
  - {names: django.db.models.QuerySet.extra any.extra, threat: sql-injection, args: [0, 1, 3, select, where, tables, order_by], when: [{imported: django}]}
  - {names: django.db.models.Func, threat: sql-injection, args: [template, function]}
  - {names: django.db.models.Model.<init> django.db.models.QuerySet.(create|acreate|create_user|update|aupdate|update_or_create), threat: mass-assignment, args: "...", shallow: true, quiet: true}
  - {names: django.db.models.QuerySet.(update_or_create|get_or_create), threat: mass-assignment, args: defaults, shallow: true, quiet: true}
  # A key is a lookup, which can follow any relation and test any column: `owner__password__startswith`.
  - {names: django.db.models.QuerySet.(filter|exclude|get) django.db.models.Q, threat: nosql-injection, reacts: mass-assignment, args: "...", shallow: true, quiet: true}
propagators:
  - {names: django.db.models.(Q|F|Value) django.db.models.QuerySet.(exists|count|delete|update|aggregate), args: []}
  - {names: django.core.paginator.Paginator, args: 0}
  - {names: django.core.paginator.Paginator.(page|get_page), args: self}
examples:
  - app.py: |
      from django.db import connection, models

      class Item(models.Model):
          name = models.TextField()

      def find(request):
          name = request.GET["name"]
          Item.objects.raw(f"SELECT * FROM item WHERE name = '{name}'")  # expect: CWE-89
          Item.objects.raw("SELECT * FROM item WHERE name = %s", [name])  # safe: CWE-89
          Item.objects.filter(name=name).extra(where=["name = " + name])  # expect: CWE-89
          with connection.cursor() as rows:
              rows.execute("SELECT " + name)  # expect: CWE-89
  - models.py: |
      from django.db import models
      from django.utils.safestring import mark_safe

      class Post(models.Model):
          title = models.CharField(max_length=80)
          votes = models.IntegerField()

          def heading(self):
              mark_safe(f"<b>{self.votes}</b>")  # safe: CWE-79
              return mark_safe(f"<h1>{self.title}</h1>")  # expect: CWE-79
  - views.py: |
      from django.contrib.auth.models import User

      def find(request):
          User.objects.filter(**request.GET.dict())  # expect: CWE-943
          User.objects.filter(**{"username": request.GET["name"]})  # safe: CWE-943
