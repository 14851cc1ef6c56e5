library: go-restful
packages: github.com.emicklei.go-restful
types:
  github.com.emicklei.go-restful.Request.Request: net.http.Request
  github.com.emicklei.go-restful.(Response|Response.ResponseWriter): net.http.ResponseWriter
sources:
  - names: github.com.emicklei.go-restful.Request.(PathParameter|PathParameters|QueryParameter|QueryParameters|BodyParameter|HeaderParameter)
  - {names: github.com.emicklei.go-restful.Request.ReadEntity, into: 0, adds: mass-assignment}
examples:
  - main.go: |
      package main

      import "github.com/emicklei/go-restful/v3"

      func greet(request *restful.Request, response *restful.Response) {
          response.Write([]byte("<b>" + request.PathParameter("name"))) // expect: CWE-79
          response.WriteAsJson(request.PathParameter("name")) // safe: CWE-79
      }
