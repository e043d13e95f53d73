import pytest
import soundfile

from narrator.bench.clips import load_clips
from narrator.bench.hearing import HearingBench
from narrator.common.errors import UserError
from narrator.devices.hearing.sound import RATE
from tests.devices.hearing.speech import SPEECH, said
from tests.support.models import vosk_model
from tests.support.needs import SHARED

HEADER = "file\tkind\ttext\n"


@pytest.fixture
def folder(tmp_path):
    texts = {"7": "player seven", "yes": "yes", "word": "window", "talk": SPEECH}
    for name, text in texts.items():
        soundfile.write(tmp_path / f"{name}.wav", said(text), RATE)
    soundfile.write(tmp_path / "silent.wav", [0.0] * RATE, RATE)
    return tmp_path


@pytest.fixture(scope="module")
def bench(model, script, hearing_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARRATOR_HOME", str(hearing_home))
        return HearingBench(vosk_model(), script)


def test_a_folder_is_scored_by_its_labels(folder, phrases, bench):
    (folder / "manifest.tsv").write_bytes(
        "\ufeffText\tFile \tKIND\r\n７\t7.wav\tNumber\r\nnine\t7.wav\tnumber\r\n\r\n"
        "yes\tyes.wav\tyes\r\nwindow\tword.wav\tword\r\n\ttalk.wav\tchatter\r\n".encode()
    )
    figures = bench.measure(load_clips([folder], phrases), None)
    for side in (figures.quiet.ours, figures.quiet.plain):
        assert (side.right, side.refused, side.wrong) == (2, 0, 1)  # one label is false
    assert [room.ours.trials for room in figures.with_talker.values()] == [3, 3]
    assert figures.other_words.ours.trials == 1
    assert figures.talk["recorded"].ours.answers == 0 < figures.talk["recorded"].plain.answers
    assert figures.talk["recorded"].ours.false_start_share == 0


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        ("", "first line must name"),
        ("file,kind,text\n", "between tabs"),
        (HEADER, "lists no clip"),
        (HEADER + "7.wav\tnumbr\t7", "line 2: unknown kind 'numbr'; did you mean 'number'"),
        (HEADER + "7.wav\tnumber\t41", "line 2: '41' is not a seat"),
        (HEADER + "gone.wav\tyes", "gone.wav: cannot be read"),
        (HEADER + "silent.wav\tyes", "is silent"),
    ],
)
def test_a_bad_manifest_is_explained(folder, phrases, manifest, cause):
    (folder / "manifest.tsv").write_text(manifest)
    with pytest.raises(UserError, match=cause):
        load_clips([folder], phrases)


@pytest.mark.skipif(
    not (SHARED / "speech/clips").is_dir(),
    reason="it needs the recordings in ../shared/speech/clips",
)
def test_people_are_heard_better_than_plainly_over_a_talker(phrases, bench):
    clips = load_clips([SHARED / "speech/clips"], phrases)
    heard = bench.accuracy(clips.answers[::20], clips.chatter, 10)
    assert heard.ours.right > heard.plain.right
    assert heard.ours.wrong <= 1
