library: Embedded interpreters
packages: github.com.dop251.goja github.com.robertkrimen.otto github.com.yuin.gopher-lua github.com.traefik.yaegi
sinks:
  - names: >
      github.com.dop251.goja.(New|Runtime).RunString github.com.robertkrimen.otto.(Run|(New|Otto).(Run|Eval))
      github.com.yuin.gopher-lua.(NewState|LState).DoString github.com.traefik.yaegi.interp.(New|Interpreter).Eval
    threat: code-injection
examples:
  - main.go: |
      package main

      import ("net/http"; "github.com/dop251/goja")

      func sum(r *http.Request) {
          vm := goja.New()
          vm.RunString(r.FormValue("formula")) // expect: CWE-94
          vm.Set("a", r.FormValue("a"))
          vm.RunString("a + 1") // safe: CWE-94
      }
