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
        ("They gave me [an advices>advice].", "neither 'a' nor -s"),
        ("It is a 5 [years>year -] old car.", "Use 'year-', not"),
        ("We leave [on>in] July.", "months and years take 'in'"),
        ("We rest [in>during] holidays.", "'During' names the period"),
        ("I knew she [has>had] left.", "before another past time"),
        ("It is a two [weeks>week -] trip.", "joined by a hyphen"),
        ("They want [>to]leave.", "Add 'to' before 'leave'"),
        ("It should [>be]ready.", "needs a verb after it"),
        ("Add it [of>or] drop it.", "They differ by one letter"),
        ("The most [convenience>convenient] way", "'Convenient' is an adjective"),
        ("I was [boring>bored] there.", "what is felt or undergone"),
        ("We saw [the>] both films.", "another determiner"),
        ("To sum up [with>,] it works.", "Use a comma in place of 'with'"),
        ("I [enjoy>have enjoyed] it since May.", "links an earlier time to now"),
        ("It has 20 [millions of>million] words.", "'million' takes no -s"),
        ("The lists [is>are] long.", "Use 'are', not 'is'. A verb agrees with its subject"),
        ("All [submodels>submodules] load.", "'submodels' is not in the dictionary"),
        ("I [recieve>receive] it.", "'recieve' is misspelt"),
    ],
)
def test_a_message_teaches_what_the_words_show(marked, said):
    assert said in explain(change(marked))


@pytest.mark.parametrize(
    ("marked", "tags", "said"),
    [
        ("It should stop and [returns>return] 0", "PRP MD VB CC VBZ CD", "share one form"),
        ("It downloads and [install>installs] it", "PRP VBZ CC VB PRP", "agrees with its subject"),
        ("It was made there and [sell>sold] here", "PRP VBD VBN RB CC VB RB", "each is a participle"),
        ("It is on [>the]14th of May", "PRP VBZ IN NNP IN NNP", "the reader can identify"),
        ("To make it [works>work] here", "TO VB PRP VBZ RB", "After 'make', 'let' or 'help'"),
        ("Make sure they [works>work]", "VB JJ PRP VBZ", "the subject 'they'"),
        ("Ana and I [was>were] late", "NNP CC PRP VBD JJ", "Use 'were', not 'was'. A verb agrees"),
        ("It [does>do] not run", "PRP VBZ RB VB", "depends on its place"),
        ("The [require>required] files", "DT VB NNS", "describes a noun is a participle"),
        ("A link [send>sent] to them", "DT NN VB IN PRP", "done to the noun before it"),
        ("If I [work>worked] there", "IN PRP VBP RB", "only imagined"),
        ("When [visit>visiting] Rome", "WRB VB NNP", "no subject of its own"),
        ("Yesterday [I've>I] heard it", "NN PRP VBN PRP", "a finished time takes the simple past"),
        ("[It's>It] seems fine", "PRP VBZ JJ", "The contraction holds a verb"),
        ("It is hard to [be maintained>maintain]", "PRP VBZ JJ TO VB VBN", "the infinitive is active"),
        ("The show [was>] started late", "DT NN VBD VBN RB", "make a passive"),
        ("The file [>is]stored here", "DT NN VBN RB", "The passive is"),
        ("What [>do]we need", "WP PRP VBP", "questions and negatives"),
        ("So [these are>this is] it", "RB DT VBP PRP", "go with a singular"),
        ("Now we [>have]to go", "RB PRP TO VB", "seems to have been dropped"),
        ("It began an hour [later>late]", "PRP VBD DT NN RBR", "only for comparing"),
        ("It was the [worse>worst] day", "PRP VBD DT JJR NN", "one out of a whole group"),
        ("I swim [good>well]", "PRP VBP JJ", "An adverb describes"),
        ("We play [videos>video] games", "PRP VBP NNS NNS", "describes another noun"),
        ("It took [>a]few days", "PRP VBD JJ NNS", "the phrase 'a few'"),
        ("It can [the>] be set", "PRP MD DT VB VBN", "none starts here"),
        ("The idea behind [>it]is this", "DT NN IN VBZ DT", "A preposition needs an object"),
        ("This case [it>] was hard", "DT NN PRP VBD JJ", "A clause has one subject"),
        ("Most [of>] systems work", "JJS IN NNS VBP", "'Most' takes 'of' only"),
        ("We enter [in>] the room", "PRP VBP IN DT NN", "takes its object without a preposition"),
        ("I think [for>] all of us", "PRP VBP IN DT IN PRP", "where the words join"),
        ("[In>At] that moment we left", "IN DT NN PRP VBD", "marks a point in time"),
        ("It is not available [before>for] months", "PRP VBZ RB JJ IN NNS", "Usage decides"),
        ("They won [his>their] first cup", "PRP VBD PRP$ JJ NN", "matches its owner"),
        ("A good [relation>relationship]", "DT JJ NN", "Another word is more usual"),
        ("I tried many sports [,>.] Golf too", "PRP VBD JJ NNS , NN RB", "A full stop ends"),
        ("We follow previous [researches>research] here", "PRP VBP JJ VBZ RB", "is uncountable"),
        ("Learn every basic [skills>skill] step by step", "VB DT JJ NNS NN IN NN", "'Each' and 'every'"),
        ("They made us [to>] wait", "PRP VBD PRP TO VB", "After 'make' or 'let'"),
        ("I caught her [to>] push her", "PRP VBD PRP TO VB PRP", "only where the sentence calls"),
        ("The key [>is]using it", "DT NN VBG PRP", "cannot be a clause's only verb"),
        ("And [that's change>that changed] it", "CC DT VB PRP", "needs no helper"),
        ("If I told, they [killed>would kill] me", "IN PRP VBD , PRP VBD PRP", "what is imagined"),
        ("It stopped [to exist>existing]", "PRP VBD TO VB", "the activity that ends"),
        ("It was late [,>;] we left", "PRP VBD JJ , PRP VBD", "cannot join two sentences"),
    ],
)
def test_a_reason_is_the_rule_at_work(marked, tags, said):
    assert said in explain(change(marked, tags))


def test_a_guess_says_when_it_is_right():
    guess = change("We mark states as [terminal>terminals]", "PRP VBP NNS IN NN")
    assert "A countable noun is plural" in explain(guess)
    guess.confidence = 0.3
    assert explain(guess).startswith("Use 'terminals', not 'terminal', if more than one is meant")


@pytest.mark.parametrize(
    ("word", "suspect", "said"),
    [
        ("cat", Suspect(0.8, {"keep": 0.9}, {}, {"a": 0.5, "the": 0.4}), "An article may be missing"),
        ("cat", Suspect(0.8, {"keep": 0.9}, {}, {"a": 0.3, "of": 0.3}), "Something may be missing"),
        ("went", Suspect(0.0, {"keep": 0.6, "VBD": 0.2, "VBG": 0.2}, {}, {}), "A verb's form"),
        ("of", Suspect(0.0, {"replace": 0.9}, {"in": 0.4, "to": 0.4}, {}), "the wrong preposition"),
        ("go", Suspect(0.2, {"delete": 0.3, "VBD": 0.3}, {}, {}), "may be wrong here"),
        ("cat", Suspect(0.0, {"keep": 0.6, "VBD": 0.2, "VBG": 0.2}, {}, {}), "may be wrong here"),
    ],
)
def test_a_hint_names_only_a_fault_that_has_most_of_the_doubt(word, suspect, said):
    tag = {"cat": "NN", "of": "IN"}.get(word, "VB")
    assert said in suspicion(change(f"We saw [{word}>{word}]", f"PRP VBD {tag}"), suspect)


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
