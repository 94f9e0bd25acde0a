import pytest

from holdtheline.formats import MOST_BYTES, read_json
from holdtheline.formats.files import DEEPEST, MOST_VALUES
from holdtheline.refusal import Refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_json_reads_the_same_in_every_unicode_encoding(encoding):
    assert read_json('\r\n{"name": "Hérésie"}\r\n'.encode(encoding)) == {"name": "Hérésie"}


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b" \n", "empty"),
        (b'{\n"a": 1\n"b": 2}', "line 3, column 1"),
        ('{\n"name": "Hérésie"}'.encode("cp1252"), "Line 2 is not valid UTF-8"),
        (b'{\n"a": NaN}', "Line 2 .* NaN"),
        (b'{"a": 1' + b"0" * 5000 + b"}", "digits"),
        (b'{"tokens": [], "tokens": []}', '"tokens" is given twice'),
        (b"[1]", "one JSON object"),
        (b"{}\n{}", "one JSON object"),
        (b"[" * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_json_is_refused_with_its_cause(data, says):
    with pytest.raises(Refused, match=says):
        read_json(data)


def test_nesting_is_refused_just_past_the_stated_limit():
    def nested(levels):
        return b'{"a":' * levels + b"1" + b"}" * levels

    assert read_json(nested(DEEPEST))
    with pytest.raises(Refused, match="nested"):
        read_json(nested(DEEPEST + 1))


def test_size_and_values_past_their_limits_are_refused():
    with pytest.raises(Refused, match="100 MB"):
        read_json(bytes(MOST_BYTES + 1))
    with pytest.raises(Refused, match="values"):
        read_json(b'{"a":[' + b"0," * MOST_VALUES + b"0]}")
