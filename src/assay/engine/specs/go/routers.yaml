library: chi, gorilla and httprouter
packages: github.com.go-chi.chi github.com.gorilla github.com.julienschmidt.httprouter
aliases:
  github.com.go-chi.chi.Mux: github.com.go-chi.chi.Router
  github.com.gorilla.mux.Route: github.com.gorilla.mux.Router
carriers: github.com.gorilla.sessions.Session.Values
types:
  github.com.gorilla.sessions.(NewCookieStore|NewFilesystemStore|CookieStore|FilesystemStore): github.com.gorilla.sessions.Store
  github.com.gorilla.sessions.Store.(Get|New): github.com.gorilla.sessions.Session
  github.com.go-chi.chi.(NewRouter|NewMux|Router.(With|Group|Route)): github.com.go-chi.chi.Router
  github.com.gorilla.mux.(NewRouter|Router.(PathPrefix|Path|Subrouter|Methods|Name|Host|NewRoute|StrictSlash|Handle|HandleFunc)): github.com.gorilla.mux.Router
  github.com.gorilla.schema.NewDecoder: github.com.gorilla.schema.Decoder
  github.com.gorilla.websocket.Upgrader.Upgrade: github.com.gorilla.websocket.Conn
  github.com.julienschmidt.httprouter.New: github.com.julienschmidt.httprouter.Router
  github.com.julienschmidt.httprouter.ParamsFromContext: github.com.julienschmidt.httprouter.Params
sources:
  - {names: github.com.go-chi.chi.(URLParam|URLParamFromCtx|RouteContext.(URLParam|RoutePath)) github.com.gorilla.mux.Vars}
  - {names: github.com.julienschmidt.httprouter.Params.ByName github.com.gorilla.websocket.Conn.ReadMessage.1}
  - {names: github.com.gorilla.websocket.Conn.ReadJSON, into: 0, adds: mass-assignment}
  - {names: golang.org.x.net.websocket.(JSON|Message).Receive (nhooyr.io|github.com.coder).websocket.wsjson.Read, into: -1, adds: mass-assignment}
  - {names: github.com.go-chi.render.(Bind|Decode|DecodeJSON), into: 1, adds: mass-assignment}
routes:
  - names: >
      github.com.go-chi.chi.Router.(Get|Post|Put|Patch|Delete|Head|Options|Handle|HandleFunc)
      github.com.gorilla.mux.Router.(Handle|HandleFunc|Handler|HandlerFunc)
      github.com.julienschmidt.httprouter.Router.(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)
    path: 0
    functions: ServeHTTP
  - names: github.com.go-chi.chi.Router.(Method|MethodFunc) github.com.julienschmidt.httprouter.Router.(Handle|Handler|HandlerFunc)
    methods: 0
    path: 1
    functions: ServeHTTP
callbacks:
  - {names: github.com.go-chi.chi.Router.(Group|Route), params: [result]}
builtins:
  - {names: github.com.julienschmidt.httprouter.Handle, does: same, args: [0]}
propagators:
  - {names: github.com.(gorilla.schema.Decoder|go-playground.form.(NewDecoder|Decoder)).Decode, args: 1, into: 0, adds: mass-assignment}
sanitizers:
  - {names: github.com.gorilla.sessions.Store.(Get|New) github.com.gorilla.mux.Router.(URL|URLPath), args: []}
sinks:
  - {names: github.com.go-chi.render.HTML, threat: xss, args: 2}
  - {names: github.com.gorilla.websocket.(Dialer|DefaultDialer).Dial, threat: ssrf}
examples:
  - main.go: |
      package main

      import ("net/http"; "os"; "github.com/go-chi/chi/v5"; "github.com/gorilla/mux"; "github.com/julienschmidt/httprouter")

      func remove(w http.ResponseWriter, r *http.Request, params httprouter.Params) {
          os.Remove(chi.URLParam(r, "name")) // expect: CWE-22
          os.Remove(mux.Vars(r)["name"]) // expect: CWE-22
          os.Remove(params.ByName("name")) // expect: CWE-22
          os.Remove(chi.RouteContext(r.Context()).RoutePattern()) // safe: CWE-22
      }
