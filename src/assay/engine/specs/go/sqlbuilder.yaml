library: go-sqlbuilder
packages: github.com.huandu.go-sqlbuilder
aliases:
  github.com.huandu.go-sqlbuilder.(Flavor|DefaultFlavor|MySQL|PostgreSQL|SQLite|SQLServer): github.com.huandu.go-sqlbuilder
  github.com.huandu.go-sqlbuilder.(Select|Update|Insert|Delete)Builder: <sqlbuilder>
types:
  ? >
    (any|github.com.huandu.go-sqlbuilder).New(Select|Update|Insert|Delete)Builder
    github.com.huandu.go-sqlbuilder.(Select|Update|InsertInto|DeleteFrom) <sqlbuilder>.(*|Values|Limit|Offset)
  : <sqlbuilder>
# Text is judged where it is given to the builder, so the statement that comes out holds nothing new.
scalars: >
  github.com.huandu.go-sqlbuilder.(Inner|Left|Right|Full)(|Outer)Join
  <sqlbuilder>.(Build|BuildWithFlavor|String|Var|Equal|NotEqual|E|EQ|NE|NEQ|G|GT|GE|GTE|L|LT|LE|LTE|(Greater|Less)(|Equal)Than
  |In|NotIn|Like|ILike|NotLike|NotILike|IsNull|IsNotNull|Between|NotBetween|Assign|Add|Sub|Mul|Div|Incr|Decr|And|Or|Not|As|BuilderAs)
sinks:
  - {names: <sqlbuilder>.BuilderAs, threat: sql-injection, args: 1}
  - {names: <sqlbuilder>.(*|And|Or|Not|As) github.com.huandu.go-sqlbuilder.(Select|Update|InsertInto|DeleteFrom|Raw), threat: sql-injection, args: "*"}
  # The first operand is a column, and the rest are bound.
  - names: >
      <sqlbuilder>.(Equal|NotEqual|E|EQ|NE|NEQ|G|GT|GE|GTE|L|LT|LE|LTE|(Greater|Less)(|Equal)Than|In|NotIn|Like|ILike|NotLike
      |NotILike|IsNull|IsNotNull|Between|NotBetween|Assign|Add|Sub|Mul|Div|Incr|Decr) github.com.huandu.go-sqlbuilder.(Build|Buildf)
    threat: sql-injection
sanitizers:
  - {names: <sqlbuilder>.(Values|Limit|Offset), args: []}
examples:
  - main.go: |
      package main

      import ("database/sql"; "net/http"; "github.com/huandu/go-sqlbuilder")

      func find(db *sql.DB, r *http.Request) {
          name := r.FormValue("name")
          sb := sqlbuilder.PostgreSQL.NewSelectBuilder()
          sb.Select("id").From("t").OrderBy(name) // expect: CWE-89
          sb.Where(sb.Equal("name", name)) // safe: CWE-89
          sb.Where(sb.Equal(name, 1)) // expect: CWE-89
          sb.Where("name = '" + name + "'") // expect: CWE-89
          sqlbuilder.InsertInto("t").Cols("name").Values(name) // safe: CWE-89
          query, args := sb.Build()
          db.Query(query, args...) // safe: CWE-89
          db.Query(query + name) // expect: CWE-89
      }
