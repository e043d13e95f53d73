import pytest

from tests.support.command import narrator, play, resume

NAMES = "Anna,Ben,Cleo,Dan,Eve,Fay,Gus,Hal,小明"


def test_text_uses_names_and_every_other_field_numbers():
    ran = play("--names", NAMES, typed=["kill Fay", "no", "pass", "Ben"])
    [check] = [line for line in ran.of_type("secret") if line["id"] == "seer.result"]
    assert (check["to"], check["text"]) == ([3], "Ben, seat 2, is a wolf.")
    assert {"type": "say", "id": "dawn.dead", "text": "Fay died in the night."} in ran.lines
    without = play(typed=["6", "no", "pass", "2"])
    assert [line | {"text": ""} for line in ran.lines] == [
        line | {"text": ""} for line in without.lines
    ]


def test_names_say_how_many_play():
    ran = narrator("play", "--json", "--names", "Anna，Ben，Cleo，Dan")
    assert ran.lines[0]["text"] == "We are 4 players: a Werewolf, the Seer and 2 Villagers."


def test_a_saved_game_keeps_its_names_whatever_the_file_now_says(tmp_path, monkeypatch):
    play("--names", NAMES, "--journal", named := tmp_path / "named.jsonl")
    play("--journal", unnamed := tmp_path / "unnamed.jsonl")
    (tmp_path / "table.toml").write_text('names = ["W", "X", "Y", "Z"]')
    monkeypatch.setenv("NARRATOR_CONFIG", str(tmp_path / "table.toml"))
    assert "The pack is Anna, seat 1, and Ben, seat 2." in resume(named).out
    assert "The pack is players 1 and 2." in resume(unnamed).out


def test_names_can_be_mended_on_resuming():
    play("--names", NAMES)
    narrator("resume", "--json", "--names", NAMES.replace("Anna", "Hannah"))
    assert "Hannah, seat 1" in narrator("resume", "--json").out
    assert "9 players" in narrator("resume", "--json", "--names", "A,B,C,D").complaint


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (NAMES.replace("Ben", ""), "seat 2 is empty"),
        (NAMES.replace("Ben", "anna"), "add an initial"),
        (NAMES.replace("Ben", "B" * 5000), "longer than 24"),
        (NAMES.replace("Ben", "\x1b[2J"), "control character"),
        ("Anna,Ben,Cleo,Dan", "lists 4, but there are 9 players"),
        (",".join(f"P{n}" for n in range(5000)), "at most 40"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_names_get_one_clear_line(names, cause):
    complaint = play("--names", names).complaint
    assert cause in complaint and "names" in complaint and "\x1b" not in complaint
    assert len(complaint) < 200
