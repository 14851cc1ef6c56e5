library: Java HTTP clients
types:
  okhttp3.Request.(Builder.*|Builder.url|newBuilder): okhttp3.Request.Builder
  retrofit2.Retrofit.Builder.*: retrofit2.Retrofit.Builder
propagators:
  - {names: okhttp3.HttpUrl.(parse|get) org.apache.(http.client.utils|hc.core5.net).URIBuilder, args: 0}
sinks:
  - names: >
      org.apache.(http.client.methods|hc.client5.http.classic.methods).Http(Get|Post|Put|Patch|Delete|Head|Options)(|.setURI|.setUri)
      org.apache.http.client.(fluent.Request.(Get|Post|Put|Delete)|methods.RequestBuilder.(get|post|put|delete|setUri))
      org.apache.hc.client5.http.fluent.Request.(get|post|put|delete) org.apache.commons.httpclient.methods.(Get|Post|Put|Delete)Method
      okhttp3.Request.Builder.url com.squareup.okhttp.Request.Builder.url retrofit2.Retrofit.Builder.baseUrl org.jsoup.Jsoup.connect      (kong.unirest|kong.unirest.core|com.mashape.unirest.http).Unirest.(get|post|put|patch|delete)
      org.apache.(http|hc.core5.http).HttpHost(|.create) org.eclipse.jetty.client.HttpClient.(GET|POST|newRequest) org.asynchttpclient.AsyncHttpClient.prepare*
      cn.hutool.http.(HttpUtil.(get|post|createGet|createPost|download*)|HttpRequest.(get|post))
    threat: ssrf
  - {names: org.jsoup.Jsoup.parse, threat: ssrf, when: [{arg: 0, named: java.net.URL}]}
examples:
  - Fetcher.java: |
      import javax.servlet.http.HttpServletRequest;
      import okhttp3.Request;
      import org.apache.http.client.methods.HttpGet;

      class Fetcher {
          void fetch(HttpServletRequest request) {
              String page = request.getParameter("page");
              new Request.Builder().header("Accept", "text/html").url(page).build(); // expect: CWE-918
              new HttpGet("http://" + page + "/status"); // expect: CWE-918
              new HttpGet("https://example.com/wiki/" + page); // safe: CWE-918
          }
      }
