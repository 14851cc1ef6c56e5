library: Resty and other HTTP clients
packages: github.com.go-resty.resty resty.dev github.com.hashicorp.go-retryablehttp github.com.parnurzeal.gorequest github.com.gocolly.colly
aliases:
  resty.dev gopkg.in.resty: github.com.go-resty.resty
  github.com.go-resty.resty.Client: github.com.go-resty.resty.Request
types:
  github.com.go-resty.resty.(New|R|Request.(R|NewRequest|Set*|SetBaseURL|SetHostURL)): github.com.go-resty.resty.Request
  github.com.hashicorp.go-retryablehttp.(NewClient|Client) golang.org.x.oauth2.(NewClient|Config.Client): net.http.Client
  github.com.gocolly.colly.NewCollector: github.com.gocolly.colly.Collector
sinks:
  - names: >
      github.com.(go-resty.resty.Request|parnurzeal.gorequest.New|imroc.req|levigross.grequests).(Get|Post|Put|Patch|Delete|Head)
      github.com.hashicorp.go-retryablehttp.(Get|Post|Head) github.com.gocolly.colly.Collector.Visit
      github.com.PuerkitoBio.goquery.NewDocument github.com.chromedp.chromedp.Navigate github.com.mmcdole.gofeed.(NewParser|Parser).ParseURL
    threat: ssrf
  - {names: github.com.go-git.go-git.CloneOptions, threat: ssrf, args: URL}
  - {names: github.com.go-resty.resty.Request.Execute, threat: ssrf, args: 1}
  - {names: github.com.go-resty.resty.Request.(SetBaseURL|SetHostURL), threat: ssrf}
  - {names: github.com.hashicorp.go-getter.Get(|File|Any), threat: ssrf, args: 1}
propagators:
  - {names: github.com.hashicorp.go-retryablehttp.NewRequest, args: 1}
examples:
  - main.go: |
      package main

      import ("net/http"; "github.com/go-resty/resty/v2")

      func fetch(r *http.Request) {
          resty.New().R().SetHeader("Accept", "*/*").Get(r.FormValue("url")) // expect: CWE-918
          resty.New().R().SetBody(r.FormValue("text")).Post("https://api.example/") // safe: CWE-918
      }
