library: jOOQ
packages: org.jooq
types:
  org.jooq.impl.DSL.using: org.jooq.DSLContext
  org.jooq.DSLContext.(select*|update|delete*) org.jooq.<query>.(*|where|and|or|having|from|on): org.jooq.<query>
sanitizers:
  - {names: org.jooq.impl.DSL.(val|value|inline|name|param) org.jooq.(Field|TableField).*, clears: sql-injection}
sinks:
  - names: >
      org.jooq.DSLContext.(fetch|fetchOne|fetchMany|fetchLazy|fetchSingle|fetchOptional|fetchValue|execute|query|resultQuery)
      org.jooq.impl.DSL.(sql|field|condition|table|query) org.jooq.<query>.(where|and|or|having|from|on)
    threat: sql-injection
    when: [{arg: 0, kind: text}]
  - {names: org.jooq.DSLContext.(fetch|execute|query|resultQuery) org.jooq.impl.DSL.(sql|field|condition|table), threat: sql-injection, when: [{arg: 0, named: java.lang.String}]}
examples:
  - Stock.java: |
      import javax.servlet.http.HttpServletRequest;
      import org.jooq.DSLContext;

      class Stock {
          void find(DSLContext db, HttpServletRequest request) {
              String name = request.getParameter("name");
              db.select().from("stock").where("name = '" + name + "'"); // expect: CWE-89
              db.select().from("stock").where("name = ?", name); // safe: CWE-89
          }
      }
