import pytest

from narrator.game.cues import Answer, Whisper, say
from narrator.script.expected import Expected
from narrator.script.listening import grammar_for
from narrator.script.names import BadName, Names, split_names
from narrator.script.sample_questions import sample_questions

QUESTIONS = sample_questions(9)
TABLE = "Anna,Will,Zoë,Mary-Jane Smith,Siobhan=shiv on,张三,Анна,8,Ten"


@pytest.fixture
def named(en):
    return en.with_names(Names.read(split_names(TABLE)))


@pytest.mark.parametrize(
    ("question", "text", "answer"),
    [
        *(("seat", text, "1") for text in ("Anna", " ANNA. ", "ａｎｎａ", "I vote for Anna", "1")),
        *(("seat", text, "3") for text in ("Zoë", "zoe", "I will vote for Zoe", "Anna, no, Zoë")),
        *(("seat", text, "4") for text in ("mary jane smith", "Mary", "Mary-Jane Smith, seat 4")),
        ("seat", "Will", "2"),
        ("seat", "shiv on", "5"),
        ("seat", "vote for 张三", "6"),
        ("seat", "анна", "7"),
        ("seat", "Ten", "10"),
        ("sheriff.candidates", "Anna, Will and 8 are running", "1 2 8"),
        ("sheriff.badge", "give it to Siobhan", "5"),
        ("yes-no", "no, Anna", "no 1"),
        ("speech", "warn Anna", "warn 1"),
        ("speech", "Will self destructs", "explode 2"),
    ],
)
def test_a_name_is_an_answer(named, question, text, answer):
    assert named.parser(QUESTIONS[question]).typed(text).answer == Answer.of(answer)


@pytest.mark.parametrize("text", ["not Anna", "Anna is lying", "did Anna vote?", "Anna or Zoe"])
def test_talk_about_a_player_is_no_answer(named, text):
    assert named.parser(QUESTIONS["seat"]).spoken(text).answer is None


@pytest.mark.parametrize(
    ("text", "seat"),
    [("张三", 1), ("我投张三", 1), ("三号", 3), ("小五，不对，阿芳", 3), ("五", 5)],
)
def test_a_mandarin_name_may_hold_a_number(zh, text, seat):
    named = zh.with_names(Names.read(split_names("张三、小五，阿芳")))
    assert named.parser(QUESTIONS["seat"]).typed(text).answer == Answer(seats=(seat,))


def test_a_name_is_neither_a_count_nor_a_menu_item(named):
    count = Expected(numbers=40, takes_names=False)
    assert named.parser(count).typed("Anna").answer is None
    assert "anna" not in grammar_for(named, count).answers
    assert grammar_for(named, QUESTIONS["seat"]).answers["anna"] == "1"


def test_a_name_beats_a_mere_synonym_where_a_seat_is_asked_for(en):
    named = en.with_names(Names.read(["Skip", "Aye"]))
    assert named.parser(QUESTIONS["seat"]).spoken("i vote for skip").answer == Answer.of("1")
    assert named.parser(QUESTIONS["confirm"]).spoken("aye").answer == Answer("yes")


def test_a_first_name_that_two_players_share_names_neither(en):
    parser = en.with_names(Names.read(["Anna B", "Anna C"])).parser(QUESTIONS["seat"])
    assert [parser.typed(text).answer for text in ("anna", "anna c")] == [None, Answer.of("2")]


@pytest.mark.parametrize(
    ("cue", "text"),
    [
        (say("dawn.dead", seats=(1, 3, 8)), "Anna, Zoë and player 8 died in the night."),
        (say("station.call", seat=1), "Anna, seat 1."),
        (say("station.call_again", seat=1), "Anna, seat 1, key your own seat, then OK."),
        (
            say("election.candidates", seats=(1, 2, 3)),
            "Anna, seat 1, Will, seat 2, and Zoë, seat 3, are running.",
        ),
        (say("exile.chosen", seat=9), "Ten, seat 9, is exiled."),
    ],
)
def test_a_seat_is_added_where_it_is_needed(named, cue, text):
    assert named.line(cue).text == text


def test_a_secret_always_gives_the_seat(named, zh):
    result = Whisper("seer.result", (2,), "wolf", about=1)
    assert named.secret(result).text == "Anna, seat 1, is a wolf."
    assert zh.with_names(Names.read(["小明"])).secret(result).text == "一号小明是狼人。"


@pytest.mark.parametrize("name", ["{seat}", "{0.__class__}", "<b>x</b>", "a\\1", "%s", "[[k'at]]"])
def test_a_name_stays_text(en, name):
    named = en.with_names(Names.read([f"{name}=cat"]))
    text = named.line(say("badge.passed", seat=1)).text
    assert (text, named.names.respell(text)) == (
        f"The badge passes to {name}.",
        "The badge passes to cat.",
    )


def test_a_name_cannot_stand_for_the_recognisers_unknown_word(en):
    grammar = grammar_for(en.with_names(Names.read(["[unk]"])), QUESTIONS["seat"])
    heard = [*grammar.answers, *grammar.addressed, *grammar.decoys]
    assert "unk" in heard and not [phrase for phrase in heard if "[" in phrase]


def test_only_whole_names_are_respelt():
    names = Names.read(["Ann=an", "Ann Marie", "dj=dee jay", "小单=小善"])
    said = names.respell("Ann Marie and Ann, not Anna. Dj. 请小单发言")
    assert said == "Ann Marie and an, not Anna. dee jay. 请小善发言"


@pytest.mark.parametrize(
    ("entries", "fault"),
    [
        (["Anna", " "], "name_empty"),
        (["Anna", "\u200b"], "name_empty"),
        (["?!"], "name_empty"),
        (["=anna"], "name_empty"),
        (["x" * 25], "name_long"),
        (["Anna=" + "x" * 25], "name_long"),
        (["\x1b[2J"], "name_control"),
        (["Anna", "７"], "name_number"),
        (["Anna", " ａnna "], "name_taken"),
        (["Mary Jane", "mary-jane"], "name_taken"),
    ],
)
def test_a_bad_name_is_refused(entries, fault):
    with pytest.raises(BadName) as refusal:
        Names.read(entries)
    assert refusal.value.fault == fault


def test_names_survive_being_written_out():
    names = Names.read(["\u202eAnna ", "2", "Siobhan ＝ shiv  on", "🐺"])
    assert names.entries == ("Anna", "2", "Siobhan=shiv on", "🐺")
    assert Names.read(names.entries) == names
