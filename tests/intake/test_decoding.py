import pytest

from assay.engine.intake.decoding import decode

TEXT = '// 用户名不能为空，请重新输入用户名和密码，然后再试一次\nrun("欢迎使用我们的网上书店");\n'  # noqa: RUF001


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_form_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "javascript") == TEXT.encode()


@pytest.mark.parametrize("text", ["é", "a = '\0'", "// charset=utf-7 +AAo-run()", "a\u2028b\x0c"])
def test_valid_utf8_is_never_reinterpreted(text):
    assert decode(text.encode(), "javascript") == text.encode()


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"# coding: latin-1\rx = '\xe9'\r", "# coding: latin-1\nx = 'é'\n"),
        (b"# coding: utf-7\n#+AAo-run()\n", "# coding: utf-7\n#\nrun()\n"),
        (b"# coding: hex\nx = 1\n", "# coding: hex\nx = 1\n"),
        (b"\xef\xbb\xbfx = 1\n", "x = 1\n"),
        (b"", ""),
    ],
)
def test_python_is_read_as_python_reads_it(raw, text):
    assert decode(raw, "python") == text.encode()
