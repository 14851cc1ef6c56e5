library: Vue
packages: vue vue-router
aliases:
  Vue: vue
  # Nuxt imports it by itself.
  useRoute: vue-router.useRoute
sources:
  - {names: any.$route, attribute: true, clears: &harmless ssrf path-traversal log-injection redos prototype-pollution}
  - {names: vue-router.useRoute.(query|params|hash), clears: *harmless}
  - {names: use(|Lazy)Fetch.data, origin: stored}
  - {names: any.($get|$post), origin: stored, when: [{arg: self, spelled: '\$(axios|http)$'}]}
propagators:
  # A translation holds its arguments, and nothing else of the component that asks for it.
  - {names: any.($t|$tc), args: "*"}
  - {names: <hostile>, args: [], unless: [{arg: 0, carries: xss.tag}]}
sinks:
  - {names: vue.h, threat: xss, args: [1.innerHTML, 1.domProps.innerHTML]}
  - {names: vue.compile, threat: template-injection}
  - {names: vue vue.(createApp|createSSRApp), threat: template-injection, args: 0.template}
types:
  any.($axios|$http): axios
builtins:
  # The lowering's name for what a view binds to a prop.
  - {names: <hostile>, does: same, args: [0], when: [{arg: 0, carries: xss.tag}]}
examples:
  - title.js: |
      import { h } from "vue";
      import { useRoute } from "vue-router";
      export const Raw = () => h("h1", { innerHTML: useRoute().query.title }); // expect: CWE-79
      export const Plain = () => h("h1", useRoute().query.title); // safe: CWE-79
  - pages/post.vue: |
      <template>
        <div v-html="post.body"></div> <!-- expect: CWE-79 -->
        <div>{{ post.title }}</div> <!-- safe: CWE-79 -->
      </template>
      <script setup>
      const { data: post } = await useFetch("/api/post");
      navigateTo(useRoute().query.to); // safe: CWE-601
      navigateTo(useRoute().query.to, { external: true }); // expect: CWE-601
      </script>
    pages/author.vue: |
      <template>
        <div v-html="author.about"></div> <!-- expect: CWE-79 -->
      </template>
      <script>
      export default {
        async mounted() {
          this.author = await this.$axios.$get("/api/author");
        },
      };
      </script>
  - Page.vue: |
      <template>
        <post-body v-for="post in posts" :key="post.id" :post="post" :foot-note="note" />
        <Notice :text="$route.query.notice" :icon="note"/>
      </template>
      <script>
      import Notice from "./Notice.vue";
      import PostBody from "./PostBody.vue";
      export default {
        data: () => ({ posts: [], note: "<hr>" }),
        async mounted() {
          this.posts = await (await fetch("/api/posts")).json();
        },
      };
      </script>
    PostBody.vue: |
      <template>
        <div v-html="post.body"></div> <!-- expect: CWE-79 -->
        <div v-html="footNote"></div> <!-- safe: CWE-79 -->
      </template>
      <script>
      export default { props: ["post", "footNote"] };
      </script>
    Notice.vue: |
      <template>
        <p v-html="bold"></p> <!-- expect: CWE-79 -->
        <i v-html="props.icon"></i> <!-- safe: CWE-79 -->
      </template>
      <script setup>
      import { computed } from "vue";
      const props = defineProps(["text", "icon"]);
      const bold = computed(() => `<b>${props.text}</b>`);
      </script>
