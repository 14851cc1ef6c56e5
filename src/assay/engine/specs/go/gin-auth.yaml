library: Gin
routes:
  - {names: github.com.gin-gonic.gin.(New|Default), does: router, handlers: []}
  - {names: github.com.gin-gonic.gin.RouterGroup.Group, does: router, path: 0, middleware: "1+", handlers: []}
  - {names: github.com.gin-gonic.gin.RouterGroup.Use, does: use-next}
roles:
  - {role: authenticates, names: github.com.gin-gonic.gin.BasicAuth}
  - {role: cookie-sessions, when: [{imported: github.com.gin-contrib.sessions}]}
  - {role: csrf-protection, names: github.com.utrack.gin-csrf.Middleware}
examples:
  - main.go: |
      package main

      import "github.com/gin-gonic/gin"

      func main() {
      	r := gin.New()
      	r.DELETE("/notes", dropNotes)
      	staff := r.Group("/staff", gin.BasicAuth(accounts))
      	staff.DELETE("/tags", dropTags)
      }

      func dropNotes(c *gin.Context) { db.Exec("DELETE FROM notes") } // expect: CWE-306

      func dropTags(c *gin.Context) { db.Exec("DELETE FROM tags") } // safe: CWE-306
