import pytest
from marked_changes import change

from gec_cli.correction.change import Change
from gec_cli.correction.choosing import Review
from gec_cli.correction.messages import explain
from gec_cli.correction.policy import Thresholds
from gec_cli.correction.suspicions import suspicion
from gec_cli.detector.detector import Suspect


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("It depends [of>on] luck.", "The usual phrase is 'depends on'"),
        ("It is [in>on] the roof.", "Usage decides"),
        ("It is off [in>by] default.", "The usual phrase is 'by default'"),
        ("We leave [on>in] July.", "months and years take 'in'"),
        ("We rest [in>during] holidays.", "'During' names the period"),
        ("I knew she [has>had] left.", "before another past time"),
        ("It is a two [weeks>week -] trip.", "joined by a hyphen"),
        ("We follow previous [researches>research] here.", "A final -s"),
        ("They want [>to]leave.", "Add 'to' before 'leave'"),
        ("It should [>be]ready.", "'Be' links a modal verb"),
        ("Add it [of>or] drop it.", "They differ by one letter"),
        ("The most [convenience>convenient] way", "'Convenient' is an adjective"),
        ("I was [boring>bored] there.", "what is felt or undergone"),
        ("We saw [the>] both films.", "another determiner"),
        ("To sum up [with>,] it works.", "Use a comma in place of 'with'"),
        ("I [enjoy>have enjoyed] it since May.", "'Have' makes the perfect"),
        ("It has 20 [millions of>million] words.", "'million' takes no -s"),
        ("The lists [is>are] long.", "Use 'are', not 'is'. A verb agrees with its subject"),
        ("All [submodels>submodules] load.", "'submodels' is not in the dictionary"),
        ("I [recieve>receive] it.", "'recieve' is misspelt"),
    ],
)
def test_a_message_teaches_what_the_words_show(marked, said):
    assert said in explain(change(marked))


@pytest.mark.parametrize(
    ("word", "suspect", "said"),
    [
        ("cat", Suspect(0.8, {"keep": 0.9}, {}, {"a": 0.5, "the": 0.4}), "An article may be missing"),
        ("cat", Suspect(0.8, {"keep": 0.9}, {}, {"a": 0.3, "of": 0.3}), "Something may be missing"),
        ("go", Suspect(0.0, {"keep": 0.6, "VBD": 0.2, "VBG": 0.2}, {}, {}), "A verb's form"),
        ("of", Suspect(0.0, {"replace": 0.9}, {"in": 0.4, "to": 0.4}, {}), "the wrong preposition"),
        ("go", Suspect(0.2, {"delete": 0.3, "VBD": 0.3}, {}, {}), "may be wrong here"),
    ],
)
def test_a_hint_names_only_a_fault_that_has_most_of_the_doubt(word, suspect, said):
    assert said in suspicion(word, suspect)


@pytest.mark.parametrize(
    ("marked", "swaps", "kept"),
    [
        ("A big [hause>house].", ["costumes", "cause"], ["cause"]),
        ("It [start>starts] now.", ["began"], ["began"]),
    ],
)
def test_alternatives_mend_the_same_fault(marked, swaps, kept):
    chosen = change(marked)
    analysis, start, end = chosen.analysis, chosen.start, chosen.end
    others = [Change(analysis, start, end, (word,), 0.2) for word in swaps]
    review = Review(analysis, [chosen, Change(analysis, start, start, ("the",), 0.3), *others], Thresholds())
    assert [other.new[0] for other in review.others(start, end, chosen)] == kept
