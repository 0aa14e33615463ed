"""In each sample, "teh" stands only where no fix may reach."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from source_invariants import code_of, every_word_changed

from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.readers import ignore_comment, language_for, read

SAMPLES = {
    "a.py": '''#!/usr/bin/env teh
# Copyright 2020 Teh Authors. It is teh best.

def add(left):  # noqa: teh
    """We recieve the
    mail here.

    >>> add("teh one")
    teh answer is here
    """
    # print("teh value is here")
    run(
        """This is teh argument."""
    )
    return "# teh string is here"
''',
    "a.js": """/* eslint-disable teh-rule -- for teh reason */
/**
 * We recieve the
 * mail here.
 * @param {Teh} teh
 * @example
 * send teh mail to me
 */
const a = `// teh template is here`, b = /[/*] teh pattern is here/; // const c = teh(a);
""",
    "a.ts": """// @ts-expect-error teh is not typed
/// <reference path="teh is here" />

// We recieve the
// mail here.
let a: string = "/* teh string is here */";
""",
    "A.java": '''class A {
    /**
     * We recieve the
     * mail here.
     * <pre>{@code
     * send teh mail to me
     * }</pre>
     * @see teh other class
     */
    String a = """
        // teh text is here
        """;
}
''',
    "a.c": """#include <teh.h>
/* We recieve the
   mail here. */
#if 0
this is teh old code
#endif
char *a = "/* teh string is here */"; /* int teh = 1; */
""",
    "a.cpp": """/// We recieve the
/// mail here.
/// \\code
/// send teh mail to me
/// \\endcode
auto a = R"(
// teh string is here
)"; // NOLINT(teh) for teh reason
""",
    "A.cs": """/// <summary>
/// We recieve the
/// mail here.
/// </summary>
/// <code>
/// send teh mail to me
/// </code>
class A { string a = @"// teh string is here"; }
""",
    "a.go": """//go:build teh && the

package a

// static teh is a thing
import "C"

// We recieve the
// mail here.
//
//	send teh mail to me
func Example() {
	a := `// teh string is here`
	// Output:
	// This is teh output.
}
""",
    "a.rs": """//! We recieve the
//! mail here.
//!
//! ```
//! // This is teh doctest.
//!
//! assert teh is true
//! ```
fn a() { let b = r#"// teh string is here"#; }
""",
    "a.rb": """# frozen_string_literal: teh

# We recieve the
# mail here.
a = <<~TEXT
  # This is teh text.
TEXT
# puts "teh value is here"
""",
    "a.php": """<p>// This is teh page.</p>
<?php
/**
 * @return teh We recieve the
 *   mail here.
 */
$a = '# teh string is here';
""",
    "a.sh": """#!/bin/teh
# shellcheck disable=teh

# We recieve the
# mail here.
cat <<END
# This is teh text.
END
echo ${a#teh is here} a#teh is here
# echo this is teh command
""",
    "a.sql": "-- We recieve the\n-- mail here.\nSELECT '-- teh string is here';\n-- SELECT teh FROM a\n",
    "a.yaml": "# We recieve the\n# mail here.\na: |\n  # This is teh text.\n# name: teh\n",
}
each_sample = pytest.mark.parametrize("name", SAMPLES)


@each_sample
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_only_the_prose_is_read(name, mark, line_end):
    source, language = mark + SAMPLES[name].replace("\n", line_end), language_for(name)
    assert [block.text for block in read(source, language).blocks] == ["We recieve the mail here."]
    changed, count = every_word_changed(source, language)
    assert (count, changed.count("recievezq thezq")) == (5, 1)
    assert code_of(changed, language) == code_of(source, language)


@each_sample
def test_the_typo_is_fixed_and_every_other_character_stays(checker, name):
    fixed = checker.correct(SAMPLES[name], language_for(name), unsafe_fixes=True)
    assert fixed == SAMPLES[name].replace("recieve", "receive")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("c", '#define A "see /* the text here */"\n#define B "see // the text here"\n'),
        ("c", "/* It is never closed.\n// It is the same.\n"),
        ("jsx", "const a = <p>\n  // It is the text.\n</p>;\n"),
        ("bash", "cat <<THE-END\n# It is the text.\nTHE-END\n"),
        ("swift", 'let a = #"one " // It is the text."#\n'),
        ("r", 'a <- r"(one " # It is the text.)"\n'),
        ("docker", "COPY <<END /a\n# It is the text.\nEND\n"),
        ("docker", "ENV A b # It is the text.\n"),
        ("make", "define A\n# It is the text.\nendef\n"),
        ("perl", "__DATA__\n# It is the text.\n"),
        ("php", "<?php // done ?> It is the text.\n"),
        ("sql", "SELECT $$\n-- It is the text.\n$$;\n"),
        ("haskell", "{-# WARNING It is the text #-}\na = [r|\n-- It is the text.\n|]\n"),
    ],
)
def test_what_a_lexer_mistakes_for_a_comment_is_not_read(language, source):
    assert not read(source, language).blocks


@pytest.mark.parametrize("name", LANGUAGES)
def test_every_kind_of_comment_is_read_in_every_language(name):
    language, start = LANGUAGES[name], "<?php\n" * (name == "php")
    sources = [f"{marker} It is the\n{marker} first line.\n" for marker in language.line_markers]
    sources += [f"{opener} It is the\n   first line. {closer}\n" for opener, closer in language.delimiters]
    for source in sources:
        assert [block.text for block in read(start + source, name).blocks] == ["It is the first line."]
        assert not read(f"{start}{ignore_comment(name)}\n{source}", name).blocks


def test_a_file_is_known_by_its_name_or_its_suffix():
    names = ["src/Makefile", "CMakeLists.txt", "plot.R", "a.m", "a.md"]
    assert [language_for(name) for name in names] == ["make", "cmake", "r", None, None]


SCRAPS = [
    *r"""/* */ /** // # * " ' ` ``` \ { } @param {@code <p> - Args: >>> :: gec:off x=1; ( ) . \t""".split(),
    *['"""', "\n", "\n", "\r\n", "\n    ", "\n// ", "\n# ", " the mail is here ", "We run it. ", " ", "é"],
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(SCRAPS), max_size=30).map("".join), st.sampled_from(["c", "go", "rust", "ruby"])
)
def test_no_change_to_a_word_reaches_the_code(source, language):
    assert code_of(every_word_changed(source, language)[0], language) == code_of(source, language)
