import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import language_tool_python
import pytest
import requests

from gec_cli.correction.kinds import KINDS
from gec_cli.text.finding import RULES

MAIN = "gec_cli.frontends.commands.main"
TYPO_AND_ARTICLE = "I ate an banana in teh garden."


def post(server, headers=None, **parameters):
    return requests.post(
        f"{server.url}/v2/check", {"language": "en", **parameters}, headers=headers, timeout=60
    )


def matches(server, **parameters):
    response = post(server, **parameters)
    assert response.status_code == 200, response.text
    return response.json()["matches"]


def covered(text, span):
    units = text.encode("utf-16-le", "surrogatepass")
    return units[2 * span["offset"] : 2 * (span["offset"] + span["length"])].decode("utf-16-le")


def flagged(server, text, **parameters):
    return [covered(text, match) for match in matches(server, text=text, **parameters)]


def assert_refused(response, status):
    assert response.status_code == status
    assert response.headers["content-type"].startswith("text/plain")
    assert response.text.startswith("Error: ")


def connect(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(request)
    return connection


def raw_post(body, length=None):
    return b"POST /v2/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (
        length or len(body),
        body,
    )


def await_status(server, status):
    for _ in range(600):
        if (response := post(server, text="")).status_code == status:
            return response
        time.sleep(0.05)
    pytest.fail(f"the server never answered {status}")


@pytest.fixture
def tool(server):
    with language_tool_python.LanguageTool("en-US", remote_server=server.url) as tool:
        yield tool


def test_a_real_client_sees_what_detect_finds(tool, awkward):
    text, findings = awkward
    found = tool.check(text)
    assert [match.message for match in found] == [finding["message"] for finding in findings]
    for match, finding in zip(found, findings, strict=True):
        if finding["original"]:
            assert (match.offset, match.offset + match.error_length) == (finding["start"], finding["end"])
            assert match.replacements[:1] == [finding["replacement"]] * (finding["replacement"] is not None)


def test_a_real_client_corrects_and_turns_spelling_off(tool):
    assert tool.correct(TYPO_AND_ARTICLE) == "I ate a banana in the garden."
    tool.disable_spellchecking()
    assert [match.rule_id for match in tool.check(TYPO_AND_ARTICLE)] == ["ARTICLE"]


def test_the_reply_is_complete(server):
    text = "It was sunny 🌞 outside.\nI ate an banana."
    reply = requests.get(
        f"{server.url}/v2/check", {"text": text, "language": "EN-gb", "level": "picky"}
    ).json()
    assert reply["software"]["apiVersion"] == 1
    assert reply["warnings"] == {"incompleteResults": False}
    assert reply["language"]["code"] == reply["language"]["detectedLanguage"]["code"] == "en-GB"
    match = reply["matches"][-1]
    assert covered(text, match) == covered(match["context"]["text"], match["context"]) == "an"
    assert (match["sentence"], match["replacements"][:1], match["safe"]) == (
        "I ate an banana.",
        [{"value": "a"}],
        True,
    )
    assert match["rule"] == {
        "id": "ARTICLE",
        "description": "Article",
        "urls": [{"value": f"{server.url}/rules#a-or-an"}],
        "issueType": "grammar",
        "category": {"id": "GRAMMAR", "name": "Grammar"},
    }


def test_languages_and_health(server):
    assert {"name": "English (US)", "code": "en", "longCode": "en-US"} in requests.get(
        f"{server.url}/v2/languages"
    ).json()
    assert requests.get(f"{server.url}/v2/healthcheck").text == "OK"
    assert requests.get(f"{server.url}/v2/maxtextlength").json() == server.max_length


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"language": "auto", "motherTongue": "de", "useragent": "x"}, ["an", "teh"]),
        ({"language": "en-IN"}, ["an", "teh"]),
        ({"mode": "allButTextLevelOnly"}, ["an", "teh"]),
        ({"mode": "textLevelOnly"}, []),
        ({"disabledRules": "WHITESPACE_RULE,ARTICLE"}, ["teh"]),
        ({"disabledRules": "SPELLING"}, ["an"]),
        ({"disabledRules": "UNKNOWN_WORD_SPELLING_RULE"}, ["an"]),
        ({"disabledCategories": "TYPOS"}, ["an"]),
        ({"enabledRules": "article"}, ["an", "teh"]),
        ({"enabledRules": "article", "enabledOnly": "true"}, ["an"]),
        ({"enabledCategories": "TYPOS", "enabledOnly": "true"}, ["teh"]),
        ({"disabledCategories": "GRAMMAR,TYPOS", "enabledRules": "ARTICLE"}, ["an"]),
    ],
)
def test_choosing_rules(server, parameters, expected):
    assert flagged(server, TYPO_AND_ARTICLE, **parameters) == expected


def test_the_language_sets_the_dialect(server):
    text = "The colour is nice."
    assert [flagged(server, text, language=code) for code in ("en-US", "en-GB", "auto")] == [
        ["colour"],
        [],
        [],
    ]


def test_auto_takes_the_preferred_variant(server):
    asked = {"text": "The colour is nice.", "preferredVariants": "de-AT, en-US"}
    assert post(server, language="auto", **asked).json()["language"]["code"] == "en-US"
    assert flagged(server, language="auto", **asked) == ["colour"]
    assert flagged(server, language="en-GB", **asked) == []


def test_only_an_unknown_word_has_the_id_that_offers_a_dictionary(server):
    found = matches(server, text="I like teh colour.", language="en-US")
    assert [match["rule"]["id"] for match in found] == ["UNKNOWN_WORD_SPELLING_RULE", "SPELLING"]


def test_a_link_from_another_site_reaches_every_kind(server):
    page = requests.get(f"{server.url}/rules", headers={"Sec-Fetch-Site": "cross-site"}).text
    assert all(page.count(f'id="{name}"') == 1 for name in (*RULES, *KINDS))


def test_a_session_gives_the_same_matches(server):
    for text in (TYPO_AND_ARTICLE, f"Open teh door. {TYPO_AND_ARTICLE}", "Open teh door."):
        for disabled in ("", "TYPOS"):
            asked = {"text": text, "disabledCategories": disabled}
            assert matches(server, textSessionId="7", **asked) == matches(server, **asked)


def test_the_settings_of_the_working_folder_hold(server):
    assert flagged(server, "We recieve them in seperate boxes.") == ["recieve"]


def test_offsets_count_markup(server):
    annotation = [
        {"markup": '<h1 title="teh 🎉">'},
        {"text": "Lunch"},
        {"markup": "</h1><p>", "interpretAs": "\n\n"},
        {"text": "I ate an"},
        {"markup": "&nbsp;", "interpretAs": " "},
        {"markup": "<b>"},
        {"text": "banana"},
        {"markup": "</b>"},
        {"text": " in teh garden."},
    ]
    source = "".join(part.get("text") or part["markup"] for part in annotation)
    found = matches(server, data=json.dumps({"annotation": annotation}))
    assert [(covered(source, match), match["sentence"]) for match in found] == [
        ("an", TYPO_AND_ARTICLE),
        ("teh", TYPO_AND_ARTICLE),
    ]


def test_data_may_hold_plain_text_and_half_an_emoji(server):
    text = f"\ud83c\n\n{TYPO_AND_ARTICLE}"
    assert [covered(text, match) for match in matches(server, data=json.dumps({"text": text}))] == [
        "an",
        "teh",
    ]


@pytest.mark.parametrize(
    "parameters",
    [
        {"text": ""},
        {"text": " \0\r\n"},
        {"data": '{"annotation": []}'},
        {"data": '{"annotation": [{"markup": "<p>"}]}'},
    ],
)
def test_nothing_to_check(server, parameters):
    assert matches(server, **parameters) == []


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"text": "secret", "data": '{"text": "secret"}'},
        {"text": "secret", "language": None},
        {"text": "secret", "language": "de-DE"},
        {"text": "secret", "mode": "secret"},
        {"text": "secret", "enabledOnly": "true"},
        {"text": b"secret\xff"},
        {"data": "secret"},
        {"data": "[" * 20_000},
        {"data": '["secret"]'},
        {"data": '{"text": 1}'},
        {"data": '{"text": "secret", "annotation": []}'},
        {"data": '{"annotation": ["secret"]}'},
        {"data": '{"annotation": [{"text": "secret", "markup": "<b>"}]}'},
        {"data": '{"annotation": [{"markup": "<b>", "interpretAs": 1}]}'},
    ],
)
def test_malformed_parameters(server, parameters):
    assert_refused(post(server, **parameters), 400)


def test_malformed_requests(server):
    assert_refused(requests.get(f"{server.url}/v2/words"), 404)
    assert_refused(requests.put(f"{server.url}/v2/check"), 405)
    assert_refused(requests.post(f"{server.url}/v2/check", json={"text": "Hi", "language": "en"}), 400)
    with connect(server, b"secret nonsense\r\n\r\n") as connection:
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 400") and b"\r\n\r\nError: " in answer


def test_oversized_requests(server):
    url, over = f"{server.url}/v2/check", "é" * (server.max_length + 1)
    assert matches(server, text="\U0001f389" * server.max_length) == []
    assert_refused(post(server, text=over), 413)
    assert_refused(requests.get(url, {"text": over, "language": "en"}), 413)
    assert_refused(post(server, data=json.dumps({"annotation": [{"markup": "", "interpretAs": over}]})), 413)
    assert_refused(post(server, text=over * 10), 413)
    assert_refused(requests.post(url, data=iter([b"a" * 100_000] * 10)), 413)


def test_an_endless_sentence_is_left_out_with_a_warning(server):
    reply = post(server, text="and so on " * 1100 + f"\n\n{TYPO_AND_ARTICLE}").json()
    assert reply["warnings"]["incompleteResults"] and len(reply["matches"]) == 2


def test_a_full_queue_refuses_and_abandoned_uploads_free_it(server):
    with ExitStack() as stalled:
        for _ in range(2 * server.max_requests):
            stalled.enter_context(connect(server, raw_post(b"text=secret", length=1000)))
        assert_refused(await_status(server, 503), 503)
        assert requests.get(f"{server.url}/v2/healthcheck").ok
    await_status(server, 200)


IMPATIENT_SERVER = """
from starlette.responses import Response
from gec_cli.frontends.servers.http import listening
listening.HEADER_SECONDS = 0.2
listening.listen(Response("OK"), "127.0.0.1", 0, 1000)
"""


def test_unfinished_headers_time_out():
    start = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
    with subprocess.Popen([sys.executable, "-c", IMPATIENT_SERVER], stderr=subprocess.PIPE) as process:
        try:
            server = SimpleNamespace(port=int(process.stderr.readline().rpartition(b":")[2]))
            for request in (b"", start):
                with connect(server, request) as connection:
                    assert connection.recv(100) == b""
            with connect(server, start + b"\r\n") as connection, connection.makefile("rb") as answer:
                assert b"200" in answer.readline()
                connection.sendall(start)
                assert answer.read().endswith(b"OK")
        finally:
            process.terminate()


def test_abandoned_checks_leave_the_server_healthy(server):
    text = "+".join(f"This+is+secret+number+{number}." for number in range(900))
    for _ in range(5):
        connect(server, raw_post(f"language=en&text={text}".encode())).close()
    assert flagged(server, TYPO_AND_ARTICLE) == ["an", "teh"]


def test_concurrent_clients_get_their_own_answers(server):
    def check(number):
        text = "\n" * number + f"I ate an banana in teh garden at number {number}."
        return flagged(server, text, disabledCategories="TYPOS" if number % 2 else "")

    with ThreadPoolExecutor(32) as clients:
        for number, words in enumerate(clients.map(check, range(32))):
            assert "an" in words and ("teh" in words) != number % 2


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://stranger.example"},
        {"Origin": "https://friend.example.stranger.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "stranger.example:8081", "Origin": "http://stranger.example:8081"},
        {"Host": "localhost.stranger.example"},
    ],
)
def test_strangers_are_refused(server, headers):
    response = post(server, headers, text="Hello.")
    assert_refused(response, 403)
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://friend.example"},
        {"Origin": "moz-extension://0a1b", "Sec-Fetch-Site": "cross-site"},
        {"Origin": "app://obsidian.md"},
        {"Origin": "chrome-extension://abcdef"},
        {"Host": "Grammar.example:8081", "Origin": "https://grammar.example:8081"},
        {"Host": "[::1]:8081", "Origin": "http://[::1]:8081"},
    ],
)
def test_friends_may_ask_and_read(server, headers):
    preflight = requests.options(
        f"{server.url}/v2/check", headers={**headers, "Access-Control-Request-Method": "POST"}
    )
    for response in (preflight, post(server, headers, text="")):
        assert response.ok and "access-control-allow-origin" in response.headers


def test_a_port_in_use_is_one_line(server, gec):
    result = subprocess.run(gec("serve", f"--port={server.port}"), capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert result.stderr.startswith(f"gec: cannot listen on 127.0.0.1, port {server.port}: ")


@pytest.mark.parametrize(("command", "package"), [("serve", "starlette"), ("lsp", "pygls")])
def test_a_missing_extra_is_one_line(command, package):
    program = f"import sys; sys.modules['{package}'] = None; import {MAIN}; {MAIN}.main()"
    result = subprocess.run([sys.executable, "-c", program, command], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.count("\n") == 1 and f"'.[{command}]'" in result.stderr
