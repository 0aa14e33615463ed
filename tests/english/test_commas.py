import itertools

import pytest

from gec_cli import Checker
from gec_cli.english.commas import comma_faults
from gec_cli.english.splices import spliced_comma

TAGS = {"that": "IN", "if": "IN", "is": "VBZ", "we": "PRP", "however": "RB", "and": "CC"}


def mended(text, tagger):
    words = text.split()
    for fault in sorted(comma_faults(words, tagger(text)), reverse=True):
        if words[fault.place] == ",":
            del words[fault.place]
        else:
            words.insert(fault.place, ",")
    return " ".join(words)


@pytest.mark.parametrize(
    "marked",
    [
        "However [+] the pump still leaks .",
        "However [+] the pump leaks and so , we need another .",
        "For example [+] we can paint the door .",
        "As a result [+] prices fell sharply .",
        "If the seal is not replaced [+] it will leak .",
        "When the seal is worn [+] the old pump leaks oil .",
        "The seals that we bought last year [-] are already worn .",
        "When mending a very old pump [+] we wear gloves .",
        "After a long and tiring day at work [+] we went home .",
        "If the seal ( see page 4 , top ) is worn [+] it will leak .",
        "Ann and Bo scored 3 and 4 [+] respectively .",
        "There is [+] however , no proof of it .",
        "The pump , for example [+] is made of steel .",
        "The price of the old house [-] was far too high .",
        "It is easy to see [-] that the pump leaks .",
        "This is a small tool [-] that can mend the pump .",
        "The trouble is that [-] the pump leaks oil .",
        "But [-] the pump still leaks oil .",
        "We grow fruit such as [-] apples and pears .",
        "We describe the pump [-] and propose a new seal .",
    ],
)
def test_a_comma_is_added_or_removed(tagger, marked):
    wrong = marked.replace("[+] ", "").replace("[-]", ",")
    right = marked.replace("[+]", ",").replace("[-] ", "")
    assert mended(wrong, tagger) == right
    assert mended(right, tagger) == right


@pytest.mark.parametrize(
    "text",
    [
        "However hard we try , the pump leaks .",
        "However the parts are named , we need them .",
        "In addition to the pump , we sell seals .",
        "In particular cases the pump leaks .",
        "In 1990 we moved to the coast .",
        "From the very first moment of the day we arrived , it rained .",
        "By old custom of the house the first thing we do is eat .",
        "We bought eggs , milk and bread .",
        "We bought eggs , milk , and bread .",
        "The pump , which is old , is made of steel .",
        "Good teams trust people , have clear goals , and meet often .",
        "Colonel Melrose , would you be so kind .",
        "According to Ann , had we known it we would have left .",
        "It is sealed , that is , no air gets in .",
        "It was a cold night , that is why we stayed .",
        "The next time , that may not be true .",
        "We know that it leaks , that it is old , and that it is slow .",
        "We note that , in most cases , the pump leaks .",
        "If you did that , the pump would leak .",
        "He could have stood that , and kept his temper too .",
        "But , as we saw , the pump leaks .",
        "Early studies , such as ( Lee , 2001 ) , used steel pumps .",
        "The list is only for reading , and should not be changed .",
        "However the pump leaks oil",
        "However you do it the result is the same .",
        "Tom and Mary , come to the table at once .",
        "Unfortunately for him the train had left .",
        "In fact checking we use two sources .",
        "If the seal is worn then the pump leaks .",
        "Due to this , we're both late for work .",
    ],
)
def test_right_commas_and_matters_of_style_are_left_alone(tagger, text):
    assert mended(text, tagger) == text


def test_fragments_are_read_without_failing():
    for middle in itertools.product([",", "that", "is", "we", "however", "and", "("], repeat=4):
        for first in ("If", "However", "We"):
            words = [first, *middle, "."]
            tags = [TAGS.get(word.lower(), word) for word in words]
            assert all(0 < fault.place < len(words) for fault in comma_faults(words, tags))
            assert spliced_comma(words, tags) is None


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Ann and Bo scored 3 and 4 respectively.", "Ann and Bo scored 3 and 4, respectively."),
        ("This part is wordy, it needs to be cut.", "This part is wordy; it needs to be cut."),
        ("We describe the pump, and propose a new seal.", "We describe the pump and propose a new seal."),
        (
            "In tests, the pump is run on oil, however the seals are weak.",
            "In tests, the pump is run on oil; however, the seals are weak.",
        ),
    ],
)
def test_the_fix_is_offered_and_not_applied(checker, text, offered):
    (finding,) = checker.check(text)
    assert not finding.safe
    assert text[: finding.start] + finding.replacement + text[finding.end :] == offered


@pytest.mark.parametrize(
    "text", ["However you do it the result is the same.", "My friends, do not forget what we saw today."]
)
def test_a_comma_that_changes_the_meaning_is_not_applied(text):
    assert Checker("fast").correct(text) == text
