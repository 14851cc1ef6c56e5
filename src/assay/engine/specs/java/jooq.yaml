library: jOOQ
packages: org.jooq
types:
  org.jooq.impl.DSL.using: org.jooq.DSLContext
  ? org.jooq.DSLContext.(select*|selectFrom|update|delete*) org.jooq.impl.DSL.(select*|selectFrom)
    org.jooq.<query>.(*|where|and|or|andNot|orNot|having|from|on|join|(inner|left|right|cross|leftOuter)Join)
  : org.jooq.<query>
sanitizers:
  - {names: org.jooq.impl.DSL.(val|value|inline|name|param) org.jooq.(Field|TableField).*, clears: sql-injection}
sinks:
  # Each also takes objects that stand for parts of a statement. Only text is pasted in.
  - names: &plain >
      org.jooq.DSLContext.(fetch|fetch(One|Many|Lazy|Single|Optional|Stream|Async|Value|Values|OptionalValue)|execute|query|resultQuery|batch|selectFrom)
      org.jooq.impl.DSL.(sql|raw|field|condition|table|query|resultQuery|selectFrom)
      org.jooq.<query>.(where|and|or|andNot|orNot|having|from|on|join|(inner|left|right|cross|leftOuter)Join)
    threat: sql-injection
    when: [{arg: 0, kind: text}]
  - {names: *plain, threat: sql-injection, when: [{arg: 0, named: java.lang.String}]}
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
  - Books.java: |
      import javax.servlet.http.HttpServletRequest;
      import org.jooq.DSLContext;

      class Books {
          void find(DSLContext sql, HttpServletRequest request) {
              String filter = request.getParameter("filter");
              sql.select().from("book").where(filter); // expect: CWE-89
              sql.selectFrom("book").where("title = ?", filter); // safe: CWE-89
              sql.fetchStream("SELECT * FROM book WHERE " + filter); // expect: CWE-89
          }
      }
