"""Defences in Go and PHP that fall short, and input that comes by less usual ways."""

from tests.labelled import check


def test_escaping_for_markup_does_not_do_everywhere():
    code = """
        <?php
        $name = htmlspecialchars($_GET['name'], ENT_QUOTES);
        echo "<input size=9 value=$name>"; // expect: CWE-79
        echo "<input size=9 value='$name'>"; // safe: CWE-79
        echo "<a href=/find?q=" . urlencode($_GET['q']) . '>'; // safe: CWE-79
        echo "<p onclick=\\"greet('$name')\\">"; // expect: CWE-79
        echo "<p onclick=\\"greet('" . addslashes($name) . "')\\">"; // safe: CWE-79
        echo "<p>a <b>or</b> b=$name"; // safe: CWE-79
        echo strip_tags($_GET['bio'], '<b>'); // expect: CWE-79
        echo strip_tags($_GET['bio']); // safe: CWE-79
    """
    check({"index.php": code})


def test_a_format_gives_what_is_printed_its_context():
    code = """
        package main
        import ("fmt"; "html"; "html/template"; "net/http")
        func link(w http.ResponseWriter, r *http.Request) {
            site := html.EscapeString(r.FormValue("site"))
            fmt.Fprintf(w, `<a href="%s">home</a>`, site) // expect: CWE-79
            fmt.Fprintf(w, `<a title="%s">home</a>`, site) // safe: CWE-79
            fmt.Fprintf(w, `<a onclick="go('%s')">`, template.JSEscapeString(r.FormValue("site"))) // safe: CWE-79
        }
    """
    check({"main.go": code})


def test_php_input_by_less_usual_ways():
    code = """
        <?php
        echo getenv('HTTP_USER_AGENT'); // expect: CWE-79
        echo getenv('APP_NAME'); // safe: CWE-79
        echo exif_read_data($_FILES['photo']['tmp_name'])['Model']; // expect: CWE-79
        echo exif_read_data('logo.jpg')['Model']; // safe: CWE-79
        sscanf($_GET['job'], '%s %s', $verb, $noun);
        system("run $noun"); // expect: CWE-78
        sscanf($_GET['size'], '%dx%d', $width, $height);
        system("resize $height"); // safe: CWE-78
        $order = new DOMDocument();
        $order->loadXML($_POST['order']);
        echo $order->getElementsByTagName('item')->item(0)->nodeValue; // expect: CWE-79
        error_log('failed', 3, $_GET['log']); // expect: CWE-22
        error_log($_GET['log'], 3, '/var/log/shop'); // safe: CWE-22
        mysql_query("SELECT 1 FROM u WHERE p = '" . md5($_POST['p'], true) . "'"); // expect: CWE-89
        mysql_query("SELECT 1 FROM u WHERE p = '" . md5($_POST['p']) . "'"); // safe: CWE-89
    """
    check({"index.php": code})


def test_a_reference_that_is_unset_replaces_no_item():
    code = """
        <?php
        $words = $counts = $_GET['list'];
        foreach ($words as &$word) { unset($word); $word = 'x'; }
        system($words[0]); // expect: CWE-78
        foreach ($counts as &$count) { $count = (int) $count; }
        system($counts[0]); // safe: CWE-78
    """
    check({"index.php": code})


def test_a_span_as_long_as_the_text_is_an_allow_list():
    code = """
        <?php
        function show($id, $other) {
            if (strspn($id, '0123456789abcdef') !== strlen($id)) { exit; }
            system("show $id"); // safe: CWE-78
            if (strlen($id) == strspn($other, 'abc')) { system("show $other"); } // expect: CWE-78
            if (strlen($other) == strspn($other, 'abc; ')) { system("show $other"); } // expect: CWE-78
        }
        show($_GET['id'], $_GET['other']);
    """
    check({"index.php": code})


def test_a_response_that_is_given_its_type_afterwards():
    code = """
        <?php
        use Symfony\\Component\\HttpFoundation\\Response;
        function export() {
            $response = new Response($_GET['rows']); // safe: CWE-79
            $response->headers->set('Content-Type', 'text/csv');
            return $response;
        }
        function page() {
            $response = new Response($_GET['rows']); // expect: CWE-79
            $response->headers->set('Content-Type', 'text/html');
            return $response;
        }
    """
    check({"index.php": code})


def test_go_globs_connections_and_method_expressions():
    code = """
        package main
        import ("bufio"; "net"; "net/http"; "os"; "os/exec"; "path/filepath")
        type store struct{}
        func (s *store) drop(name, reason string) {
            os.Remove(name) // expect: CWE-22
            os.Remove(reason) // safe: CWE-22
        }
        func handle(r *http.Request) {
            name := r.FormValue("name")
            drop := (*store).drop
            drop(&store{}, name, "old")
            if ok, _ := filepath.Match("*/*", name); ok { os.Remove("/notes/" + name) } // expect: CWE-22
            if ok, _ := filepath.Match("*.txt", name); ok { os.Remove("/notes/" + name) } // safe: CWE-22
        }
        func main() {
            listener, _ := net.Listen("tcp", ":7000")
            conn, _ := listener.Accept()
            line, _ := bufio.NewReader(conn).ReadString('\\n')
            exec.Command("sh", "-c", line) // expect: CWE-78
            exec.Command("sh", "-c", "echo " + listener.Addr().String()) // safe: CWE-78
        }
    """
    check({"main.go": code})
