"""Java whose meaning lies in generics, or in code that is generated when it is compiled."""

import pytest

from tests import labelled

HEAD = """
import java.io.*;
import java.nio.file.*;
import java.util.*;
import lombok.*;
import org.mapstruct.Mapper;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.multipart.MultipartFile;
"""
# Too many classes have this method for its name alone to say which one is meant.
READERS = """
class Notes { void read(String name) { new FileReader(name); } } // expect: CWE-22
class Logs { void read(String name) { new FileReader(name); } } // safe: CWE-22
class Mail { void read(String name) {} }
class News { void read(String name) {} }
"""
CASES = {
    "an item of a map": READERS
    + 'class App { Map<String, Notes> all; @GetMapping void a(String n) { this.all.get("x").read(n); } }',
    "an item of a method's list": READERS
    + """class App {
        List<? extends Notes> all() { return Registry.load(); }
        @GetMapping void a(String n) { all().stream().findFirst().orElseThrow().read(n); }
    }""",
    "a bean of a class": READERS + "class App { @GetMapping void a(String n) { Beans.getBean(Notes.class).read(n); } }",
    "a lambda's parameter and a loop's variable": """
    class App { @GetMapping void a(List<MultipartFile> some, MultipartFile[] more) {
        some.forEach(one -> one.transferTo(new File(one.getOriginalFilename()))); // expect: CWE-22
        for (var one : more) one.transferTo(new File(one.getOriginalFilename())); // expect: CWE-22
        some.forEach(one -> one.transferTo(new File("upload"))); // safe: CWE-22
    } }""",
    "a variable that is assigned after its declaration": """
    class App { @GetMapping void a(String n) {
        java.sql.Statement statement = null;
        int page;
        statement = Pool.statement();
        page = Numbers.read(n);
        statement.addBatch(n); // expect: CWE-89
        statement.addBatch("DELETE FROM pages WHERE id = " + page); // safe: CWE-89
    } }""",
    "references to methods": """
    class App { @GetMapping void a(List<String> names) {
        List<String> kept = new ArrayList<>();
        names.forEach(kept::add);
        new FileReader(kept.get(0)); // expect: CWE-22
        names.stream().map(File::new).forEach(File::delete); // expect: CWE-22
        names.stream().map(Paths::get).map(Path::getFileName).forEach(Files::delete); // safe: CWE-22
    } }""",
    "a flattened stream": """
    class App { @GetMapping void a(javax.servlet.http.HttpServletRequest request) {
        Stream.ofNullable(request.getCookies()).flatMap(Arrays::stream).filter(one -> one.getName().equals("theme"))
            .forEach(one -> new FileReader(one.getValue())); // expect: CWE-22
    } }""",
    "a class literal": """
    class App { @GetMapping void a(String n) {
        App.class.getResourceAsStream("/static/" + n); // expect: CWE-22
        App.class.getResourceAsStream("/static/" + n.substring(n.lastIndexOf('/') + 1)); // safe: CWE-22
    } }""",
    "a generated builder and constructor": """
    @Data @Builder @AllArgsConstructor class Job { static int count; String file; String owner; }
    class App { @GetMapping void a(String n) {
        Job built = Job.builder().file(n).owner("root").build(), made = new Job("log", n);
        new FileReader(built.getFile()); // expect: CWE-22
        new FileReader(built.getOwner()); // safe: CWE-22
        new FileReader(made.getFile()); // safe: CWE-22
        new FileReader(made.getOwner()); // expect: CWE-22
    } }""",
    "a constructor of the final fields": """
    @RequiredArgsConstructor class Task implements Runnable {
        String last; final String folder = "/srv"; final String name;
        public void run() {
            new FileReader(name); // expect: CWE-22
            new FileReader(folder + last); // safe: CWE-22
        }
    }
    class App { @GetMapping void a(String n) { new Thread(new Task(n)).start(); } }""",
    "a generated mapping": """
    @Data class Form { String file; }
    @Data class Job { String file; }
    @Mapper interface Jobs { Job of(Form form); }
    class App { Jobs jobs; @GetMapping void a(Form form) {
        new FileReader(jobs.of(form).getFile()); // expect: CWE-22
        new FileReader(jobs.of(new Form()).getFile()); // safe: CWE-22
    } }""",
}


@pytest.mark.parametrize("name", CASES)
def test_idiom(name):
    labelled.check({"App.java": HEAD + CASES[name]})


def test_an_object_stream_of_the_project_is_safe_only_if_it_refuses_classes():
    code = """
        import java.io.*;
        public class Codec {
            static class Loading extends ObjectInputStream {
                Loading(InputStream in) { super(in); }
                protected Class<?> resolveClass(ObjectStreamClass c) { return Class.forName(c.getName()); }
            }
            static class Strict extends ObjectInputStream {
                Strict(InputStream in) { super(in); }
                protected Class<?> resolveClass(ObjectStreamClass c) {
                    if (!c.getName().startsWith("app.")) throw new InvalidClassException(c.getName());
                    return super.resolveClass(c);
                }
            }
            public void decode(InputStream in) {
                new Loading(in).readObject(); // expect: CWE-502
                new Strict(in).readObject(); // safe: CWE-502
            }
        }
    """
    labelled.check({"Codec.java": code}, "library")


def test_a_sax_handler_may_resolve_entities_itself():
    code = """
        import javax.xml.parsers.*;
        import org.xml.sax.InputSource;
        import org.xml.sax.helpers.DefaultHandler;
        public class Feed extends DefaultHandler {
            public InputSource resolveEntity(String id, String address) { return new InputSource(); }
            public void read(java.io.InputStream in) {
                SAXParserFactory.newInstance().newSAXParser().parse(in, new DefaultHandler()); // expect: CWE-611
                SAXParserFactory.newInstance().newSAXParser().parse(in, this); // safe: CWE-611
            }
        }
    """
    labelled.check({"Feed.java": code}, "library")


def test_a_controller_serves_an_interface_that_the_build_generates():
    code = """
        import api.TopicsApi;
        import java.io.FileReader;
        import org.springframework.web.bind.annotation.RestController;
        @RestController class Topics implements TopicsApi {
            @Override public void read(String name) { new FileReader("/srv/" + name); } // expect: CWE-22
        }
        class Client implements TopicsApi {
            @Override public void read(String name) { new FileReader("/srv/" + name); } // safe: CWE-22
        }
    """
    labelled.check({"Topics.java": code})
