library: GoFrame, Hertz, go-zero and AWS Lambda
packages: github.com.gogf.gf github.com.cloudwego.hertz github.com.zeromicro.go-zero github.com.aws.aws-lambda-go
aliases:
  github.com.gogf.gf.net.ghttp: <ghttp>
  github.com.cloudwego.hertz.pkg.app.RequestContext: <hertz>
types:
  <hertz>.FormFile: mime.multipart.FileHeader
sources:
  - names: >
      <ghttp>.Request.(Get|GetString|GetQuery|GetForm|GetRouter|GetHeader|GetBody|GetBodyString|GetMap)
      <hertz>.(Param|Query|DefaultQuery|PostForm|DefaultPostForm|FormValue|GetHeader|Cookie|Body)
      github.com.aws.aws-lambda-go.events.APIGateway(Proxy|V2HTTP)Request.(QueryStringParameters|PathParameters|Headers|Body)
  - {names: <ghttp>.Request.Parse <hertz>.Bind*, into: 0, adds: mass-assignment}
  - {names: github.com.zeromicro.go-zero.rest.httpx.Parse(|Form|JsonBody|Path), into: 1, adds: mass-assignment}
sinks:
  - {names: <ghttp>.Request.Response.RedirectTo, threat: open-redirect}
  - {names: <hertz>.Redirect, threat: open-redirect, args: 1}
  - {names: <ghttp>.Request.Response.ServeFile(|Download) <hertz>.(File|FileAttachment), threat: path-traversal}
  - {names: <hertz>.SaveUploadedFile, threat: path-traversal unrestricted-upload, args: 1}
examples:
  - main.go: |
      package main

      import (
      	"path"

      	"github.com/gogf/gf/v2/net/ghttp"
      )

      func download(r *ghttp.Request) {
      	r.Response.ServeFile("files/" + r.Get("name").String()) // expect: CWE-22
      	r.Response.ServeFile("files/" + path.Base(r.Get("name").String())) // safe: CWE-22
      }
