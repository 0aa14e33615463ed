"""The frame of the HTML report. It has no script, and its policy lets it load nothing."""

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Grammar report</title>
<style>
:root { color-scheme: light dark; --faint: #6b6b6b; --red: #b3261e; --amber: #946200; --green: #1a6b34 }
@media (prefers-color-scheme: dark) {
  :root { --faint: #a3a3a3; --red: #ff8a80; --amber: #f0c04a; --green: #7fd99a }
}
body { font: 16px/1.5 system-ui, sans-serif; max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.15rem; margin: 2.5rem 0 0; padding-bottom: .3rem; border-bottom: 2px solid #8886 }
h2, td, li, p { overflow-wrap: anywhere }
table { border-collapse: collapse; margin: 1rem 0 }
th, td { text-align: left; padding: .15rem 1.5rem .15rem 0; border-bottom: 1px solid #8883 }
th:nth-child(2), td:nth-child(2) { text-align: right; white-space: nowrap }
td:nth-child(3), small, sup, summary, li::marker { color: var(--faint) }
.row { display: grid; grid-template-columns: 3fr 2fr; gap: 0 1.5rem; border-bottom: 1px solid #8883 }
.row > * { margin: .8rem 0; min-width: 0 }
.row p { font: 17px/1.7 Georgia, serif; white-space: pre-wrap }
.row li { font-size: .9rem; margin-bottom: .4rem }
mark { color: inherit; border-radius: 2px }
mark.safe { background: #e5393526; border-bottom: 2px solid var(--red) }
mark.unsafe { background: #f9a82533; border-bottom: 2px dashed var(--amber) }
sup { font: 11px/0 system-ui, sans-serif; user-select: none }
del, .failure { color: var(--red) }
ins { color: var(--green); font-weight: 600; text-decoration: none }
summary { padding: .6rem 0; cursor: pointer; border-bottom: 1px solid #8883 }
@media (max-width: 48rem) { .row { display: block } }
</style>
</head>
<body>
<h1>Grammar report</h1>
"""


def page(body: str) -> str:
    return f"{_HEAD}{body}\n</body>\n</html>\n"
