library: web.py, Odoo and Frappe
packages: web odoo frappe
sources:
  - {names: web.(input|data|cookies) frappe.(form_dict|local.form_dict) odoo.http.request.params}
types:
  odoo.http.request.httprequest frappe.request: werkzeug.Request
routes:
  - {names: odoo.http.route, path: [0, route], methods: methods, inputs: true, harmless: '<(?:int|model\(.*?\)):(\w+)>'}
  - {names: frappe.whitelist, inputs: true}
sinks:
  - {names: web.(seeother|redirect|found), threat: open-redirect}
  - {names: web.database.query frappe.db.sql, threat: sql-injection, args: [0, sql_query, query]}
  - {names: web.database.select, threat: sql-injection, args: [what, where, order, group], shallow: true}
  - {names: web.database.(update|delete), threat: sql-injection, args: [1, where], shallow: true}
  - {names: frappe.render_template, threat: template-injection, when: [{arg: 0, kind: text}]}
sanitizers:
  - {names: frappe.db.escape, clears: sql-injection}
roles:
  - {names: odoo.http.route, role: authenticates, unless: [{arg: auth, equals: [public, none]}]}
  - {names: odoo.http.route, role: public, when: [{arg: auth, equals: [public, none]}]}
  - {names: frappe.whitelist, role: authenticates, unless: [{arg: allow_guest, equals: [true]}]}
  - {names: frappe.whitelist, role: public, when: [{arg: allow_guest, equals: [true]}]}
scalars: frappe.utils.(cint|flt|getdate)
examples:
  - api.py: |
      import frappe

      @frappe.whitelist()
      def items(group):
          frappe.db.sql(f"SELECT name FROM tabItem WHERE item_group = '{group}'")  # expect: CWE-89
          frappe.db.sql("SELECT name FROM tabItem WHERE item_group = %s", group)  # safe: CWE-89
