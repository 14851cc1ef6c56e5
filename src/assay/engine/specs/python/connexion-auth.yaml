library: Connexion
routes:
  - {openapi: true, when: [{imported: connexion}], inputs: true}
examples:
  - api.yaml: |
      paths:
        /notes: {delete: {operationId: views.drop_notes}}
        /tags: {delete: {operationId: views.drop_tags, security: [{bearer: []}]}}
    views.py: |
      import connexion

      def drop_notes():  # expect: CWE-306
          db.execute("DELETE FROM notes")

      def drop_tags():  # safe: CWE-306
          db.execute("DELETE FROM tags")
