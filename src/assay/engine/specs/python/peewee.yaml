library: peewee
packages: peewee
types:
  peewee.(SqliteDatabase|PostgresqlDatabase|MySQLDatabase) playhouse.db_url.connect: peewee.Database
sources:
  - {names: peewee.Model.(get|get_by_id|get_or_none|select|raw), origin: stored}
sinks:
  - {names: peewee.(SQL|RawQuery|Model.raw|Database.execute_sql), threat: sql-injection, args: [0, sql]}
  - {names: peewee.Model.(<init>|create|update|insert), threat: mass-assignment, args: "...", shallow: true, quiet: true}
examples:
  - app.py: |
      import peewee
      from flask import request

      class Item(peewee.Model):
          name = peewee.TextField()

      def find():
          Item.raw("SELECT * FROM item WHERE id = " + request.args["id"])  # expect: CWE-89
          Item.raw("SELECT * FROM item WHERE id = ?", request.args["id"])  # safe: CWE-89
