"""Each page is rendered with `name` and `rows[0].text` from the request, and with a constant `title`."""

import pytest

from tests import labelled

APP = """
    const app = require("express")();
    app.get("/", (req, res) => res.render("page", {name: req.query.name, rows: [{text: req.query.t}], title: "Home"}));
"""
MARKS = {"BAD": "<!-- expect: CWE-79 -->", "OK": "<!-- safe: CWE-79 -->"}

PAGES = {
    "jinja": {
        "page.html": """
            {% extends "base.html" %}{% from "forms.html" import field %}{% import "forms.html" as forms %}
            {{ name }} {{ title|safe }} {{ name|length|safe }} {{ name|safe|striptags }} OK
            {{- name | default("é") | safe -}} BAD
            {{ title if rows else name|safe }} BAD
            {# {{ name|safe }} #} {% raw %}{{ name|safe }}{% endraw %} OK
            {% for row in rows %}{{ row.text|safe }}{% endfor %} BAD
            {% for name in ["a"] %}{{ name|safe }}{% endfor %} OK
            {% set greeting = "Hello " ~ name %}{{ greeting|safe }} BAD
            {% if name in ["a", "b"] %}{{ name|safe }} OK
            {% else %}{{ name|safe }}{% endif %} BAD
            {% with shown=name %}{% include "part.html" %}{% endwith %}
            {{ field(name, title) }}{{ forms.note(name) }}
        """,
        "base.html": "<title>{{ name|safe }}</title> BAD",
        "part.html": "{{ shown|safe }} BAD",
        "forms.html": """
            {% macro field(value, label="") %}{{ value|safe }} BAD
            {{ label|safe }}{% endmacro %} OK
            {% macro note(text) %}{{ text|safe }}{% endmacro %} BAD
        """,
    },
    "django": {
        "page.html": """
            {% autoescape off %}{{ name|truncatechars:20 }} BAD
            {{ name|escape }}{% endautoescape %} OK
            {{ name }}{% comment %}{{ name|safe }}{% endcomment %} OK
            {% autoescape off %}{% firstof name "-" %}{% endautoescape %} BAD
            {% with name as other %}{{ other|safe }}{% endwith %} BAD
            {{ rows.0.text|safe }} BAD
            {{ request.GET.q|safe }} BAD
            {% url "home" as name %}{{ name|safe }} OK
        """
    },
    "places": {
        "page.html": """
            <input value="{{ name }}" title='{{ name }}'> OK
            <input value={{ name }}> BAD
            <a href="{{ name }}">back</a> BAD
            <a href="/users/{{ name }}">back</a> OK
            <a onclick="show('{{ name }}')">show</a> BAD
            <input value="{{ name|striptags|safe }}"> BAD
            <script src="{{ title }}">
              var quoted = "{{ name }}", data = {{ name|tojson }}; OK
              var bare = {{ name }}; BAD
            </script>
            <script type="text/template">{{ name }}</script> {{ name }} OK
        """
    },
    "twig": {
        "page.html.twig": """
            {{ name|raw }} BAD
            {{ name|e("html")|raw }} OK
            {{ app.request.query.get("q")|raw }} BAD
            {% include "part.twig" with {shown: name} %}
        """,
        "part.twig": "{{ shown|raw }} BAD",
    },
    "tornado": {
        "page.html": """
            {% for row in rows %}{% raw row["text"] %}{% end %} BAD
            {{ name }}{% raw escape(name) %} OK
            {% autoescape None %}{{ name }} BAD
        """
    },
    "mako": {
        "page.mako": """
            <p>${name | h} ${title | n}</p> OK
            % for row in rows:
              ${row.text | n} BAD
            % endfor
            ## ${name | n} OK
        """
    },
    "ejs": {
        "page.ejs": """
            <%= name %><%- title %><%# name %> OK
            <%- name -%> BAD
            <% rows.forEach(function (row) { // each %>
              <%- row.text %> BAD
              <%- include("part", {shown: row.text}) %>
            <% }) %>
            <%- encodeURIComponent(locals.name) %> OK
            <%-locals.name%> BAD
            <% include footer %>
        """,
        "part.ejs": "<%- shown %> BAD",
        "footer.ejs": "<%- name %> BAD",
    },
    "handlebars": {
        "page.hbs": """
            {{name}} {{{title}}} {{!-- {{{name}}} --}} OK
            {{{name}}} BAD
            {{#each rows}}{{{text}}} BAD
            {{{name}}} OK
            {{& ../name}}{{/each}} BAD
            {{#each rows as |row|}}{{{upper row.text}}}{{/each}} BAD
            {{#rows}}{{{text}}}{{/rows}} BAD
            {{> part shown=name}}
        """,
        "part.hbs": "{{{shown}}} BAD",
    },
    "pug": {
        "page.pug": """
            p= name OK
            p.lead!= name BAD
            p Hello #{name} !{title} OK
            each row, index in rows
              li !{row.text} BAD
            //- off
              p!= name OK
            a(title=name, OK
              class!=name) BAD
            script.
              var name = !{JSON.stringify(name)} BAD
            mixin note(text)
              p!= text BAD
            +note(name)
        """
    },
    "jsp": {
        "page.jsp": """
            ${name} BAD
            ${fn:escapeXml(name)} <c:out value="${name}"/> <%-- ${name} --%> ${empty name} OK
            <c:out value="${name}" escapeXml="false"/> BAD
            <c:forEach var="row" items="${rows}"> OK
              ${row.text}</c:forEach> BAD
            <% String shown = (String) request.getAttribute("name"); if (shown != null) { %>
              <%= shown %> BAD
            <% out.println("<b>" + shown); } %> BAD
            <%@ include file="part.jspf" %>
        """,
        "part.jspf": "${name} BAD",
    },
    "thymeleaf": {
        "page.html": """
            <p th:text="${name}" th:utext="${title}">[[${name}]]</p> OK
            <p th:utext="'Hello ' + ${name}"></p> BAD
            <p th:each="row : ${rows}">[(${row.text})]</p> BAD
            <p th:utext="${param.q}"></p> BAD
        """
    },
    "freemarker": {
        "page.ftl": """
            <p>${name!"nobody"}</p> BAD
            ${name?html} ${title} OK
            <#list rows as row>${row.text}</#list> BAD
            <#include "part.ftlh">
        """,
        "part.ftlh": """
            ${name} OK
            ${name?no_esc} BAD
        """,
    },
    "go": {
        "page.gohtml": """
            <a href="{{.name}}" onclick="f({{ .name }})">{{/* .name | safeHTML */}}</a> OK
            {{range $i, $row := .rows}}{{ $row.text | safeHTML }} BAD
            {{- safeHTML .text -}} BAD
            {{safeHTML $.title}}{{end}} OK
        """
    },
    "blade": {
        "page.blade.php": """
            {{ $name }} {!! e($name) !!} {!! $title !!} {{-- {!! $name !!} --}} OK
            {!! nl2br($name) !!} BAD
            @foreach ($rows as $row)
              {!! "<b>" . $row->text !!} BAD
              @include('parts.row', ['shown' => trim($row['text'])])
            @endforeach
            @php $term = request('q'); @endphp
            {!! $term !!} BAD
        """,
        "parts/row.blade.php": "{!! $shown !!} BAD",
    },
    "smarty": {
        "page.tpl": """
            <p>{$name}</p> BAD
            {$name|escape:"html"} {* {$name} *} {literal}{$name}{/literal} OK
            {foreach from=$rows item=row}{$row.text}{/foreach} BAD
            {$smarty.get.q} BAD
        """
    },
    "scripts": {
        "page.html": """
            <!-- <script>document.write(location.hash)</script> --> OK
            <script>var known = {{ title }}; // no line break</script><script>
              document.write(location.hash); BAD
              document.write("{{ title }}"); OK
            </script>
        """
    },
    "vue": {
        "Options.vue": """
            <template>
              <p v-html="term"></p> BAD
              <p v-html="title">{{ term }}</p> OK
              <p v-html="shout"></p> BAD
            </template>
            <script>
            export default {
              data() { return {term: "", title: "Home"} },
              computed: { shout() { return this.$route.query.q + "!" } },
              mounted() { this.term = location.hash },
            }
            </script>
        """,
        "Setup.vue": """
            <script setup lang="ts">
            import { terms } from "./terms"
            const all: string[] = terms()
            </script>
            <template><p v-for="term in all" v-html="term"/></template> BAD
        """,
        "terms.js": "export const terms = () => [location.hash]",
    },
    "svelte": {
        "Page.svelte": """
            <script>let term = location.hash</script>
            {@html term} BAD
            {term} {@html "<br>"} OK
        """
    },
}


@pytest.mark.parametrize("dialect", PAGES)
def test_finds_only_the_unescaped_request_data(dialect):
    files = {
        f"views/{path}": text.replace("BAD", MARKS["BAD"]).replace("OK", MARKS["OK"])
        for path, text in PAGES[dialect].items()
    }
    labelled.check({"app.js": APP, **files})
