library: Echo
routes:
  - {names: github.com.labstack.echo.New, does: router, handlers: []}
  - {names: github.com.labstack.echo.Echo.Group, does: router, path: 0, middleware: "1+", handlers: []}
  - {names: github.com.labstack.echo.Echo.(Use|Pre), does: use}
roles:
  - {role: authenticates, names: github.com.labstack.echo.middleware.(BasicAuth|KeyAuth|JWT)(|WithConfig)}
  - {role: csrf-protection, names: github.com.labstack.echo.middleware.CSRF(|WithConfig)}
examples:
  - main.go: |
      package main

      import "github.com/labstack/echo/v4"

      func main() {
      	e := echo.New()
      	e.DELETE("/notes", dropNotes)
      	staff := e.Group("/staff", requireLogin)
      	staff.DELETE("/tags", dropTags)
      }

      func dropNotes(c echo.Context) { db.Exec("DELETE FROM notes") } // expect: CWE-306

      func dropTags(c echo.Context) { db.Exec("DELETE FROM tags") } // safe: CWE-306
