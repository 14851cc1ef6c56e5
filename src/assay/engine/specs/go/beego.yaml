library: Beego
packages: github.com.astaxie.beego github.com.beego.beego
aliases:
  github.com.(astaxie.beego|beego.beego.server.web): github.com.beego.beego
  github.com.beego.beego.client.(orm|httplib): github.com.beego.beego.<client>
  github.com.beego.beego.(orm|httplib): github.com.beego.beego.<client>
types:
  github.com.beego.beego.Controller.Ctx: github.com.beego.beego.context.Context
  github.com.beego.beego.context.Context.Request: net.http.Request
  github.com.beego.beego.context.Context.ResponseWriter: net.http.ResponseWriter
  github.com.beego.beego.Controller.Input: net.url.Values
  github.com.beego.beego.Controller.GetFile.1: mime.multipart.FileHeader
  github.com.beego.beego.<client>.(NewOrm|NewOrmUsingDB|QueryExecutor): github.com.beego.beego.<client>.Ormer
sources:
  - names: >
      github.com.beego.beego.Controller.(GetString|GetStrings|Input)
      github.com.beego.beego.context.Context.(GetCookie|Input.(Param|Params|Query|Header|Cookie|RequestBody|URI|UserAgent))
  - {names: github.com.beego.beego.(Controller.(ParseForm|Bind*)|context.Context.Input.Bind), into: 0, adds: mass-assignment}
routes:
  - {names: github.com.beego.beego.(Router|NSRouter), path: 0, functions: Get|Post|Put|Patch|Delete}
  - {names: github.com.beego.beego.(Get|Post|Put|Patch|Delete|Any), path: 0}
builtins:
  - {names: github.com.beego.beego.context.Context.Output.Header, does: header, args: [0, 1]}
sinks:
  - {names: github.com.beego.beego.context.Context.(WriteString|Output.Body), threat: xss error-disclosure, response: true}
  - {names: github.com.beego.beego.Str2html, threat: xss}
  - {names: github.com.beego.beego.Controller.Redirect, threat: open-redirect}
  - {names: github.com.beego.beego.context.Context.Redirect, threat: open-redirect, args: 1}
  - {names: github.com.beego.beego.context.Context.Output.Download, threat: path-traversal}
  - {names: github.com.beego.beego.Controller.SaveToFile, threat: path-traversal unrestricted-upload, args: 1}
  - {names: github.com.beego.beego.<client>.Ormer.Raw, threat: sql-injection}
  - {names: github.com.beego.beego.<client>.(Get|Post|Put|Delete|Head), threat: ssrf}
examples:
  - main.go: |
      package main

      import ("github.com/beego/beego/v2/client/orm"; "github.com/beego/beego/v2/server/web")

      type Users struct { web.Controller }

      func (c *Users) Get() {
          orm.NewOrm().Raw("SELECT " + c.GetString("column")) // expect: CWE-89
          orm.NewOrm().Raw("SELECT ?", c.GetString("column")) // safe: CWE-89
          c.Ctx.WriteString(c.Ctx.Input.Param(":name")) // expect: CWE-79
      }
