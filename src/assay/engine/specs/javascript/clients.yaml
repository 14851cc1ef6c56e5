library: HTTP clients and headless browsers
packages: axios got request superagent needle ky puppeteer playwright
aliases:
  axios.(create|default|AxiosInstance) axios.create(): axios
  request-promise request-promise-native: request
  playwright.(chromium|firefox|webkit) puppeteer-core: puppeteer
sources:
  - {names: axios(|.get|.post|.put|.patch|.request).data, origin: stored}
sinks:
  - names: (axios|got|request|superagent|ky|ofetch.ofetch)(|.get|.post|.put|.patch|.delete|.head|.request|.stream) needle.(get|post|put|head) download
    threat: ssrf
    args: [0, 0.url, 0.uri, 0.baseURL]
    shallow: true
  - {names: needle needle.request, threat: ssrf, args: 1, shallow: true}
  - {names: any.goto, threat: ssrf, when: [{imported: puppeteer puppeteer-core playwright}]}
  - {names: net.(connect|createConnection|Socket.connect), threat: ssrf, args: [1, 0.host], shallow: true}
  - {names: http-proxy.(createProxyServer|createProxy).(web|ws), threat: ssrf, args: [2.target, 3.target]}
examples:
  - app.js: |
      const axios = require("axios");
      exports.preview = async (req, res) => {
        await axios.get(req.query.url); // expect: CWE-918
        await axios({ url: req.query.url }); // expect: CWE-918
        await axios.post("https://books.example/search", { term: req.query.term }); // safe: CWE-918
      };
