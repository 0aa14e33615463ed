import pytest

from gec_cli.english.doubling import Doubling, doublings
from gec_cli.english.spacing import spacing_slips


def respaced(text):
    for slip in sorted(spacing_slips(text), reverse=True):
        text = text[: slip.start] + slip.text + text[slip.end :]
    return text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("It ends quickly.In the end we stop.", "It ends quickly. In the end we stop."),
        ("However,the rest is slow.", "However, the rest is slow."),
        ("Unlike others , ours is fast .", "Unlike others, ours is fast."),
        ("Is it fast ?", "Is it fast?"),
        ("Use a language model(LM) here.", "Use a language model (LM) here."),
        ("Use a tool(such as this one).", "Use a tool (such as this one)."),
        ("A language model (LM)is used.", "A language model (LM) is used."),
        ("Smith et. al. agree, i.e they do.", "Smith et al. agree, i.e. they do."),
    ],
)
def test_spacing(wrong, right):
    assert respaced(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "Call System.Console or sync.Once to print f(x) for the file(s).",
        "See printf(3), open(FILE) and max(a, b).",
        "The columns are name,age,size and x,y here.",
        "Then run git add .",
        "Fields are separated by ; or by , in turn.",
        "He paused . . . and (re)wrote it in .NET for 1,000 users.",
        "Smith et al agree, e.g. here.",
    ],
)
def test_code_and_mentioned_marks_keep_their_spaces(text):
    assert spacing_slips(text) == []


@pytest.mark.parametrize(
    ("text", "doubling"),
    [
        ("The the end", Doubling.WRONG),
        ("it fits fits a line", Doubling.WRONG),
        ("a list of of names", Doubling.WRONG),
        ("shown in the in the plot", Doubling.LIKELY_WRONG),
        ("she had had enough", Doubling.MAY_BE_RIGHT),
        ("we log in in the morning", Doubling.MAY_BE_RIGHT),
        ("what it is is a list", Doubling.MAY_BE_RIGHT),
        ("let the process process it", Doubling.MAY_BE_RIGHT),
        ("a long long way", Doubling.MAY_BE_RIGHT),
        ("fly to Bora Bora", None),
        ("and so on and so on", None),
        ("no no no", None),
    ],
)
def test_doubling(text, doubling):
    assert [found for _, _, found in doublings(text.split())] == [doubling] * bool(doubling)
