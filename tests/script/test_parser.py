"""The parser by itself, on text."""

import random

import pytest

from narrator.bench.phrasings import phrasings
from narrator.game.cues import Answer, Ask
from narrator.script.examples import answer_examples, call_examples, is_listed
from narrator.script.expected import expected_for
from narrator.script.pack import languages, load_script
from narrator.script.phrases import SEAT, is_command
from narrator.script.sample_questions import as_taken, sample_questions
from narrator.script.sentences import NAMES_SEAT
from narrator.script.templates import expand
from tests.support.needs import SHARED
from tests.support.random_games import Referee

QUESTIONS = sample_questions(12)


def meaning(script, question, text, way="spoken"):
    expected = QUESTIONS[question]
    way = "call" if way == "spoken" and expected.is_speech else way
    answer = getattr(script.parser(expected), way)(text).answer
    return str(as_taken(answer, expected)) if answer else "-"


def cases(table):
    """Each line is a question, then sentences with `=` and their meaning, between bars."""
    for line in table.strip().splitlines():
        question, _, rest = line.strip().partition(" ")
        yield from ((question, *map(str.strip, one.rsplit("=", 1))) for one in rest.split("|"))


ENGLISH = """
    seat uh, seven = 7 | vote 7 = 7 | I'm going to have to say player twenty one = 21
    seat no one = pass
    seat six, no, seven = 7 | six no wait seven = 7 | not six, eight = 8 | seven, not six = 7
    seat seven, because four lied about two = 7 | seven, seven = 7 | okay, um, nine please = 9
    seat not seven = - | anyone but five = - | I think four is lying = - | six, no = -
    seat not three or five = - | no one knows = - | I'll take two slices = -
    seat give me one second = -
    seat I don't think seven voted for five = - | I'm not voting for two = - | seven and a half = -
    seats three, five and eight = 3 5 8 | it's a tie between three and five = 3 5
    seats three, three and five = 3 5 | three, five, no, six = 3 6 | two through five = 2 3 4 5
    seats three and six, no, three and seven = 3 7 | three, five, wait, and nine = 3 5 9
    seats three and five, but not five = - | just seven = 7 | nobody = pass
    vote.result nine, with five votes = 9 | six votes for eleven = 11 | it's a draw = tie
    death.shoot I shoot six = 6 | I won't shoot = pass | don't shoot six = -
    sheriff.badge give it to four = 4 | pass it to five = 5 | tear it up = pass
    sheriff.badge don't tear it up = - | I pass the badge = -
    sheriff.start start from five = 5 | don't start with two = -
    sheriff.direction go left = clockwise | all right, right = counterclockwise
    yes-no that's right = yes | okay = yes | wrong = no | that's not right = no | okay, no = no
    yes-no yes, wait, no = no | no, seven = 7 | wrong, it should be one = 1 | no, not seven = no
    yes-no no, nobody = pass | not sure = - | I don't know = - | yes, but = - | is that right = -
    command moderator, who is alive? = status | moderator, wait = pause | moderator, quit = quit
    command moderator, how did the vote go on day two? = last_vote 2
    command moderator, how do the wolves win? = how_to_win | moderator, don't pause = -
    command moderator, what does the wolf king do? = about wolf_king
    command moderator, please warn player four = warn 4 | moderator, did four self destruct? = -
    command the moderator said seven was dead = - | moderator, I'm not done = -
"""
MANDARIN = """
    seat 我投三号 = 3 | 六号，不对，七号 = 7 | 不投三号 = - | 三号是狼 = - | 八号投的谁 = -
    seat 不是七号 = - | 压手 = pass | 给我两秒钟 = - | 七号不是八号 = -
    sheriff.candidates 三号、五号和八号上警 = 3 5 8 | 没人上警 = pass | 3号5号上警 = 3 5
    sheriff.withdraw 三号退水 = 3 | 不退水 = pass | 退水 = yes
    sheriff.direction 警左 = clockwise | 警右 = counterclockwise
    death.shoot 不开枪 = pass | 带走六号 = 6 | 别带六号 = -
    sheriff.badge 撕掉警徽 = pass | 警徽给四号 = 4
    yes-no 没错 = yes | 你听错了 = no | 不是，七号 = 7 | 不确定 = -
    command 法官，过麦 = done | 法官，第二天的票型 = last_vote 2
    command 法官，女巫有什么技能 = about witch
"""


@pytest.mark.parametrize(
    ("language", "question", "text", "meant"),
    [*(("en", *case) for case in cases(ENGLISH)), *(("zh", *case) for case in cases(MANDARIN))],
)
def test_a_sentence_means_the_same_spoken_or_typed(request, language, question, text, meant):
    script = request.getfixturevalue(language)
    assert meaning(script, question, text) == meant
    typed = meaning(script, question, text, "typed")
    # What is typed and is no answer may still be refused with a reason, or be a question to him.
    word = Answer.of(typed).word
    assert typed == meant or (meant == "-" and (is_command(word) or typed.startswith("no ")))


@pytest.mark.parametrize(
    ("question", "heard", "meant"),
    list(
        cases("""
            seat i vote for for = 4 | six know seven = 7 | five sorry for = 4 | i vote for seven = 7
            seat for please = 4 | not for seven = - | who voted for to = - | i vote for , seven = 7
            seat i'm not voting for to = - | i vote for twenty , one = 21
            sheriff.badge give it to to = 2
            seats one five to one for = 1 5 2 4 | a tie between to and for = 2 4
            seats twenty , one = 20 1
        """)
    ),
)
def test_a_word_that_sounds_like_a_number_is_one_only_in_a_seats_place(en, question, heard, meant):
    assert meaning(en, question, heard) == meant


@pytest.mark.parametrize("way", ["typed", "call"])
def test_an_order_is_not_taken_for_an_answer_with_its_seat(en, way):
    assert meaning(en, "seat", "moderator, let's warn seven", way) == "warn 7"


def test_a_typed_word_is_never_taken_for_the_number_that_it_sounds_like(en):
    assert meaning(en, "seat", "give it to", "typed") == "-"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    ("question", "typed", "meant"),
    list(cases("yes-no Y = yes | n = no | OK = yes | quit = quit\nspeech ok = done")),
)
def test_what_people_type(language, question, typed, meant):
    assert meaning(load_script(language), question, typed, "typed") == meant


def test_unknown_words_make_a_guess_only_beside_a_choice(en):
    parser = en.parser(QUESTIONS["seat"])
    guess = parser.spoken("let's defenestrate seven")
    assert (guess.answer, guess.sure) == (Answer(seats=(7,)), False)
    assert parser.spoken("defenestrate seven").answer is None
    assert parser.spoken("let's exile seven").sure


@pytest.mark.parametrize(
    ("language", "text", "ends"),
    [
        *(("en", text, True) for text in ("he is a wolf I'm done", "so that's all thanks", "pass")),
        *(("en", text, True) for text in ("vote four , pass", "and that's , all")),
        *(
            ("en", text, False)
            for text in ("I'm not done", "tell me when I'm done", "should I pass")
        ),
        *(("en", text, False) for text in ("I would rather pass", "that's all seven said")),
        *(("zh", text, True) for text in ("我是好人过", "过麦", "我就说这么多，谢谢")),
        *(("zh", text, False) for text in ("这个我之前说过", "我还没说完", "他聊了一句就过了")),
    ],
)
def test_the_words_that_end_a_speech(request, language, text, ends):
    parser = request.getfixturevalue(language).parser(QUESTIONS["speech"])
    assert parser.endings.ends_speech(text) == ends


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "question",
    [
        *("seat", "seats", "yes-no", "vote.result", "death.shoot", "death.bomb", "duel.target"),
        *(
            "deal.ready",
            *(name for name in QUESTIONS if name.startswith("sheriff.") and "speech" not in name),
        ),
    ],
)
def test_every_listed_sentence_means_what_it_is_listed_under(language, question):
    expected, script = QUESTIONS[question], load_script(language)
    parser, wrong = script.parser(expected), []
    seven = script.phrases.numbers[7][0]
    meanings = {}  # A question's own topic comes last, and overrules the general ones.
    for topic in parser.sentences.topics(expected):
        for word in (*expected.words, NAMES_SEAT):
            meanings |= dict.fromkeys(parser.sentences.of(topic, word), word)
    for sentence, word in meanings.items():
        answer = parser.spoken(sentence.replace(SEAT, seven)).answer
        if not answer or (answer.seats != (7,) if SEAT in sentence else answer.word != word):
            wrong.append((sentence, answer))
    assert len(meanings) > 5
    assert wrong == []


@pytest.mark.parametrize("language", languages())
def test_every_word_that_a_button_or_a_line_offers_is_taken(language):
    script = load_script(language)
    offered = {"yes-no": ("yes", "no"), "seat": ("pass",), "speech": ("done", "explode", "duel")}
    offered |= {"sheriff.direction": ("clockwise", "counterclockwise")}
    for question, words in offered.items():
        for word in words:
            assert meaning(script, question, script.term(f"button.{word}"), "typed") == word
    for question in ("sheriff.candidates", "sheriff.withdraw"):
        assert meaning(script, question, script.term(f"button.{question}"), "typed") == "yes"


def test_the_benchmarks_listed_sentences_are_in_the_grammar(en):
    unlisted = [
        p for p in phrasings("listed") if not is_listed(en.parser(QUESTIONS[p.question]), p.said)
    ]
    assert unlisted == []
    assert not is_listed(en.parser(QUESTIONS["seat"]), "Let's defenestrate seven.")


@pytest.mark.skipif(not SHARED.is_dir(), reason="it needs ../shared/speech/phrasings.tsv")
def test_the_shared_phrasings(en):
    rows = (SHARED / "speech/phrasings.tsv").read_text().splitlines()[1:]
    for question, said, meant in (row.split("\t") for row in rows):
        assert meaning(en, question, said) == meant, said


def test_every_ask_of_the_rules_can_be_named():
    asks = {}
    for seed in range(150):
        referee = Referee(seed, interruptions=0.05)
        while (cue := referee.game.next()) is not None:
            if isinstance(cue, Ask):
                asks[cue.id] = cue
                referee.game.answer(referee.choose(cue))
    assert asks.keys() - QUESTIONS.keys() == set()
    for ask in asks.values():
        assert bool(expected_for(ask, 12).numbers) == bool(QUESTIONS[ask.id].numbers), ask.id


@pytest.mark.parametrize("language", languages())
def test_no_jumble_of_words_breaks_the_parser_or_answers_what_was_not_asked(language):
    script, chance, answers = load_script(language), random.Random(3), 0
    for question in ("seat", "seats", "yes-no", "speech", "sheriff.direction"):
        expected = QUESTIONS[question]
        parser = script.parser(expected)
        examples = [
            *answer_examples(parser.sentences, expected),
            *call_examples(parser.sentences, expected),
        ]
        words = [
            *sorted({word for s in examples for word in s.split()}),
            *",,,,?7",
            "\ud800",
            "{seat}",
        ]
        for _ in range(600):
            text = " ".join(chance.choices(words, k=chance.randrange(5)))
            (
                parser.typed(text),
                parser.call(f"{script.phrases.names[0]} {text}"),
                parser.endings.ends_speech(text),
            )
            if answer := parser.spoken(text).answer:
                answers += 1
                assert answer.word in ("", "repeat", *expected.words), text
                assert len(answer.seats) < 2 or (expected.corrects or expected).several, text
    assert answers > 50


def test_a_template_is_written_out():
    written = expand("[i] (vote [for]|pick) x")
    assert sorted(written) == [
        "i pick x",
        "i vote for x",
        "i vote x",
        "pick x",
        "vote for x",
        "vote x",
    ]
