library: net/http
routes:
  - {names: net.http.NewServeMux github.com.go-chi.chi.(NewRouter|NewMux) github.com.gorilla.mux.NewRouter, does: router, handlers: []}
  - {names: net.http.(Handle|ServeMux.Handle) github.com.go-chi.chi.Router.Mount github.com.gorilla.mux.Router.Handle, does: mount, path: 0}
  - {names: github.com.gorilla.mux.Router.Handler, does: mount}
  - {names: github.com.go-chi.chi.Router.Route, does: router, path: 0}
  - {names: github.com.go-chi.chi.Router.Group, does: router}
  - {names: github.com.go-chi.chi.Router.With, does: router, middleware: "*", handlers: []}
  - {names: github.com.gorilla.mux.Router.(PathPrefix|Path), does: router, path: 0, handlers: []}
  - {names: github.com.gorilla.mux.Router.Subrouter, does: router, handlers: []}
  - {names: github.com.go-chi.chi.Router.Use github.com.gorilla.mux.Router.Use, does: use}
roles:
  - {role: authenticates, names: github.com.go-chi.jwtauth.Authenticator github.com.go-chi.chi.middleware.BasicAuth}
  - {role: throttles-all, when: [{imported: golang.org.x.time.rate github.com.go-chi.httprate github.com.didip.tollbooth}]}
  - {role: cookie-sessions, when: [{imported: github.com.gorilla.sessions github.com.alexedwards.scs}]}
  - {role: csrf-protection, names: github.com.gorilla.csrf.Protect github.com.justinas.nosurf.New* net.http.NewCrossOriginProtection}
examples:
  - main.go: |
      package main

      import "github.com/go-chi/chi/v5"

      func main() {
      	r := chi.NewRouter()
      	r.Delete("/notes", dropNotes)
      	staff := r.With(requireLogin)
      	staff.Delete("/tags", dropTags)
      }

      func dropNotes(w Writer, r *Request) { db.Exec("DELETE FROM notes") } // expect: CWE-306

      func dropTags(w Writer, r *Request) { db.Exec("DELETE FROM tags") } // safe: CWE-306
