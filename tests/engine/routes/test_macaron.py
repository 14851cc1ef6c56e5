from tests import labelled


def test_a_group_gives_its_prefix_and_its_middleware():
    source = """
        package main

        import "gopkg.in/macaron.v1"

        func requireLogin(c *macaron.Context) {}
        func list(c *macaron.Context) {}
        func home(c *macaron.Context) {}

        func main() {
            m := macaron.Classic()
            m.Group("/admin", func() { m.Get("/users", list) }, requireLogin)
            m.Get("/", home)
        }
    """
    rows = labelled.analyse({"main.go": source}).entry_points
    assert {row.route: row.authentication for row in rows} == {"/admin/users": ("requireLogin",), "/": ()}
