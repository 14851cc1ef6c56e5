library: Squirrel, XORM, Bun, go-pg and other query builders
packages: github.com.Masterminds.squirrel xorm.io.xorm github.com.go-xorm.xorm github.com.uptrace.bun github.com.go-pg.pg
aliases:
  github.com.Masterminds.squirrel.(SelectBuilder|UpdateBuilder|DeleteBuilder|InsertBuilder|StatementBuilder|StatementBuilderType): github.com.Masterminds.squirrel
  github.com.go-xorm.xorm: xorm.io.xorm
  xorm.io.xorm.(Engine|EngineGroup|Interface): xorm.io.xorm.Session
  github.com.uptrace.bun.(DB|Tx|IDB|UpdateQuery|DeleteQuery) github.com.go-pg.pg.(DB|Tx|Query|orm.Query): github.com.uptrace.bun.SelectQuery
types:
  ? >
    github.com.Masterminds.squirrel.(Select|Update|Delete|Insert|From|Into|Table|Columns|Column|Where|Having|OrderBy|GroupBy
    |OrderByClause|Join|LeftJoin|RightJoin|InnerJoin|CrossJoin|JoinClause|Options|Prefix|Suffix|Set|SetMap|Values|Limit|Offset|Distinct|RunWith|PlaceholderFormat)
  : github.com.Masterminds.squirrel
  ? >
    xorm.io.xorm.(NewEngine|Session.(NewSession|Context|Prepare|Alias|Distinct|Omit|AllCols|MustCols|Unscoped|NoAutoCondition
    |Table|ID|In|NotIn|Cols|Limit|Asc|Desc|Join|Where|And|Or|SQL|Select|OrderBy|GroupBy|Having))
  : xorm.io.xorm.Session
  ? >
    github.com.go-pg.pg.Connect github.com.uptrace.bun.(NewDB|SelectQuery.(NewSelect|NewUpdate|NewDelete|Model|Column|Relation
    |Limit|Offset|Order|Group|Where|WhereOr|Having|Join|JoinOn|Table|OrderBy|Set|ColumnExpr|TableExpr|OrderExpr|GroupExpr))
  : github.com.uptrace.bun.SelectQuery
sinks:
  - names: github.com.Masterminds.squirrel.(Select|Columns|OrderBy|GroupBy|Options)
    threat: sql-injection
    args: "*"
  - names: >
      github.com.Masterminds.squirrel.(Expr|Update|Delete|Insert|From|Into|Table|Column|Where|Having|OrderByClause|Join
      |LeftJoin|RightJoin|InnerJoin|CrossJoin|JoinClause|Prefix|Suffix|Set)
      xorm.io.xorm.Session.(SQL|Sql|Select|OrderBy|GroupBy|Having|Exec|Query|QueryString|QueryInterface)
      github.com.uptrace.bun.SelectQuery.(NewRaw|Where|WhereOr|Having|Join|JoinOn|Set|ColumnExpr|TableExpr|OrderExpr|GroupExpr)
    threat: sql-injection
    shallow: true
  - {names: github.com.Masterminds.squirrel.(Eq|NotEq|Like|NotLike|ILike|NotILike|Gt|GtOrEq|Lt|LtOrEq|Where|SetMap), threat: sql-injection, args: 0.<keys>, quiet: true}
  # Text gets into a condition only where that is made, and is judged there.
  - names: &where xorm.io.xorm.Session.(Where|And|Or)
    threat: sql-injection
    shallow: true
    unless: [&built {arg: 0, named: xorm.io.builder.(Cond|And|Or|Expr|Eq|Neq|Gt|Gte|Lt|Lte|In|NotIn|Like|IsNull|NotNull)}]
  - {names: *where, threat: sql-injection, shallow: true, quiet: true, when: [*built]}
  - {names: xorm.io.builder.(Eq|Neq|Gt|Gte|Lt|Lte), threat: sql-injection, args: 0.<keys>}
  - {names: "xorm.io.builder.(In|NotIn|Like|IsNull|NotNull|(Eq|Neq|Gt|Gte|Lt|Lte).[]=)", threat: sql-injection}
  - {names: xorm.io.builder.Select, threat: sql-injection, args: "*"}
  # These put their text into a statement as it is.
  - names: >
      xorm.io.builder.Expr github.com.uptrace.bun.Safe github.com.go-pg.pg.Safe github.com.doug-martin.goqu.(L|Literal)
      github.com.pocketbase.dbx.NewExp entgo.io.ent.dialect.sql.(Expr|ExprP|Raw)
      github.com.(volatiletech|aarondl).sqlboiler.queries.(Raw|qm.(SQL|Where|And|Or|OrderBy|GroupBy|Having|InnerJoin))
    threat: sql-injection
  - {names: xorm.io.xorm.Session.Join, threat: sql-injection, args: 2, shallow: true}
sanitizers:
  - names: >
      github.com.Masterminds.squirrel.(Eq|NotEq|Like|NotLike|ILike|NotILike|Gt|GtOrEq|Lt|LtOrEq|And|Or|Values|SetMap|Limit|Offset|ToSql)
      xorm.io.builder.(Eq|Neq|Like|In|NotIn|Gt|Gte|Lt|Lte) xorm.io.xorm.Session.(ID|In|NotIn|Asc|Desc|Limit)
    args: []
examples:
  - main.go: |
      package main

      import ("net/http"; sq "github.com/Masterminds/squirrel"; "xorm.io/xorm")

      func find(engine *xorm.Engine, r *http.Request) {
          name := r.FormValue("name")
          sq.Select("id").From("t").OrderBy(name) // expect: CWE-89
          sq.Select("id").From("t").Where(sq.Eq{"name": name}) // safe: CWE-89
          sq.Select("id").From("t").Where(sq.Eq{name: 1}) // expect: CWE-89
          engine.Table("t").Where("name = '" + name + "'") // expect: CWE-89
          engine.Table("t").Where("name = ?", name) // safe: CWE-89
      }
  - main.go: |
      package main

      import ("net/http"; sq "github.com/Masterminds/squirrel")

      func change(r *http.Request) {
          name := r.FormValue("name")
          sq.Update("t").SetMap(map[string]any{name: 1}) // expect: CWE-89
          sq.Update("t").SetMap(map[string]any{"name": name}) // safe: CWE-89
          sq.Select("id").From("t").JoinClause(name) // expect: CWE-89
      }
