"""Who is checked with whom, and when. A stand-in records what the checker is asked."""

import asyncio
import statistics

import pytest

from gec_cli.frontends.servers.lsp.memory import Memory
from gec_cli.frontends.servers.scheduler import Scheduler
from gec_cli.options import Options
from gec_cli.text.plain import read_plain
from gec_cli.text.sentences import Sentence

pytestmark = pytest.mark.asyncio

HUGE = [Sentence(f"This is sentence {number} of a huge text.") for number in range(5000)]


class Recorder:
    def __init__(self):
        self.rounds = []

    def check(self, text):
        return []

    def check_sentences(self, sentences, options):
        self.rounds.append([sentence.text for sentence in sentences])
        if Sentence("Poison.") in sentences:
            raise ValueError
        return {sentence: [] for sentence in sentences}

    def taken(self):
        texts, self.rounds = [text for texts in self.rounds for text in texts], []
        return texts


@pytest.fixture
def recorder():
    return Recorder()


@pytest.fixture
def scheduler(recorder):
    return Scheduler(recorder)


def small(scheduler, text):
    return scheduler.fill({}, [Sentence(text)], Options())


async def test_waiting_texts_share_a_round(scheduler, recorder):
    await asyncio.gather(*(small(scheduler, f"Text {number}.") for number in range(32)))
    assert len(recorder.rounds) <= 8 and len(recorder.taken()) == 32


async def test_busy_clients_keep_to_large_rounds(scheduler, recorder):
    async def client(number):
        for request in range(20):
            await small(scheduler, f"Text {number}.{request}.")
            # They come back one by one, as over a network.
            for _ in range(3 * number):
                await asyncio.sleep(0)

    await asyncio.gather(*map(client, range(32)))
    assert statistics.median(map(len, recorder.rounds)) >= 8


async def test_huge_texts_do_not_hold_up_a_small_one(scheduler, recorder):
    huge = [scheduler.fill({}, HUGE, Options()) for _ in range(3)]
    await asyncio.gather(*huge, small(scheduler, "Small."))
    checked = recorder.taken()
    assert len(checked) == 3 * len(HUGE) + 1
    assert checked.index("Small.") < len(HUGE) / 2


async def test_cancelled_work_is_dropped(scheduler, recorder):
    task = asyncio.create_task(scheduler.fill({}, HUGE, Options()))
    await asyncio.sleep(0)
    task.cancel()
    for _ in range(5):
        await small(scheduler, "Small.")
    assert len(recorder.taken()) < 100


async def test_a_failure_stays_with_its_text(scheduler):
    texts = ["One.", "Two.", "Three.", "Poison.", "Five."]
    results = await asyncio.gather(*(small(scheduler, text) for text in texts), return_exceptions=True)
    assert [result is not None for result in results] == [text == "Poison." for text in texts]


async def test_an_editor_checks_only_what_changed(scheduler, recorder):
    memory = Memory(scheduler)

    async def checked(text, **options):
        await memory.underlines(read_plain(text), Options.of(**options))
        return sorted(recorder.taken())

    assert await checked("It rains. We stay in.") == ["It rains.", "We stay in."]
    assert await checked("Title\n\nIt rains. We go out.") == ["Title", "We go out."]
    assert await checked("It rains. We go out.", words=["Rains"]) == ["It rains."]
    assert await checked("It rains. We go out.", threshold=0.9) == ["It rains.", "We go out."]
