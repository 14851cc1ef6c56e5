library: Fiber
routes:
  - {names: github.com.gofiber.fiber.New, does: router, handlers: []}
  - {names: github.com.gofiber.fiber.Router.Group, does: router, path: 0, middleware: "1+", handlers: []}
  - {names: github.com.gofiber.fiber.Router.(Use|Mount), does: use-next, path: 0}
roles:
  - {role: authenticates, names: github.com.gofiber.fiber.middleware.(basicauth|keyauth).New github.com.gofiber.contrib.jwt.New}
  - {role: csrf-protection, names: github.com.gofiber.fiber.middleware.csrf.New}
examples:
  - main.go: |
      package main

      import "github.com/gofiber/fiber/v2"

      func main() {
      	app := fiber.New()
      	app.Delete("/notes", dropNotes)
      	app.Use(requireLogin)
      	app.Delete("/tags", dropTags)
      }

      func dropNotes(c *fiber.Ctx) { db.Exec("DELETE FROM notes") } // expect: CWE-306

      func dropTags(c *fiber.Ctx) { db.Exec("DELETE FROM tags") } // safe: CWE-306
