library: Vue
packages: vue vue-router
aliases:
  Vue: vue
sources:
  - {names: any.$route, attribute: true, clears: &harmless ssrf path-traversal log-injection redos prototype-pollution}
  - {names: vue-router.useRoute.(query|params|hash), clears: *harmless}
propagators:
  # A translation holds its arguments, and nothing else of the component that asks for it.
  - {names: any.($t|$tc), args: "*"}
sinks:
  - {names: vue.h, threat: xss, args: [1.innerHTML, 1.domProps.innerHTML]}
  - {names: vue.compile, threat: template-injection}
  - {names: vue vue.(createApp|createSSRApp), threat: template-injection, args: 0.template}
examples:
  - title.js: |
      import { h } from "vue";
      import { useRoute } from "vue-router";
      export const Raw = () => h("h1", { innerHTML: useRoute().query.title }); // expect: CWE-79
      export const Plain = () => h("h1", useRoute().query.title); // safe: CWE-79
