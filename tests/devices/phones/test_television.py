"""The table's page in Chromium, measured as a television shows it."""

import io
from dataclasses import replace
from itertools import combinations

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from narrator.roles import ROLES
from narrator.script.lines import PublicLine
from narrator.script.pack import load_script
from narrator.table.page_views import GameRecord, Section, Tally, VoteView
from narrator.table.ports import SeatView, TableView
from tests.support.browser import TELEVISION, BrowserDevice

pytestmark = pytest.mark.realtime

FULL_HD = {"width": 1920, "height": 1080}
NAMES = ("Anna", "Christopher", "Bo", "Elizabeth", "Mohammed")
WINNER = "The wolves win"
QUESTION = PublicLine("question", "The talking is over. Decide whom to exile.")
HINT = PublicLine("hint", "Key a seat, then OK.", is_key_hint=True)
MENU = PublicLine("menu", "", "Which role?", tuple(enumerate(ROLES, 1)))
# The Sheriff's ballot puts seat 2 ahead, though each has two voters.
CLOSE_VOTE = VoteView(
    "Day 1: exile",
    (Tally(2, "2.5 votes", (5, 6)), Tally(1, "2 votes", (3, 4))),
    (1,),
    "Player 2 is exiled.",
)
SPREAD_VOTE = VoteView(
    "Day 2: exile",
    tuple(Tally(seat, "1 vote", (seat + 1,)) for seat in range(1, 40)),
    (1,),
    "It is a tie.",
)
_BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
_FONT_SIZES = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
_ROWS_IN_VIEW = """list => {
    const { left, right, bottom } = list.getBoundingClientRect();
    return [...list.children].flatMap((row, index) => {
        const box = row.getBoundingClientRect();
        return box.left > left - 2 && box.right < right + 2 && box.bottom < bottom + 2 ? index : [];
    });
}"""


@pytest.fixture
def television(browser, box):
    television = BrowserDevice(browser, TELEVISION)
    television.page.clock.install()
    yield television.watch(box.phones.address, box.phones.room_code)
    television.close()
    assert television.faults == []


def named_seats(count):
    return tuple(SeatView(seat, name=NAMES[(seat - 1) % 5]) for seat in range(1, count + 1))


def revealed(seat):
    return replace(seat, alive=False, role="Werewolf", role_id="werewolf")


def scores_of(count):
    return ("Player", "Games"), *((f"Guest {seat}", "1") for seat in range(1, count + 1))


def story_of(days, lines):
    told = ("Christopher was killed by the wolves.",) * lines
    return tuple(Section(f"Day {day}", told) for day in range(1, days + 1))


def boxes(page, selector):
    return page.locator(selector).filter(visible=True).evaluate_all(_BOXES)


def font_sizes(page, selector):
    return page.locator(selector).evaluate_all(_FONT_SIZES)


def shows_whole(page, selector):
    expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def assert_apart_and_on_screen(page, selector):
    found, screen = boxes(page, selector), page.viewport_size
    for each in found:
        assert 0 <= each["left"] < each["right"] <= screen["width"]
        assert 0 <= each["top"] < each["bottom"] <= screen["height"]
    for one, other in combinations(found, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1, (one, other)


def assert_all_rows_show_within_a_minute(page, selector):
    rows, seen = page.locator(selector), set()
    for _ in range(20):
        seen.update(rows.evaluate(_ROWS_IN_VIEW))
        page.clock.run_for(3000)
    assert seen == set(range(rows.locator("> *").count()))


def modules_on_screen(page, side):
    """The QR code and its quiet zone, read from a screenshot. A dark module is 1."""
    shot = Image.open(io.BytesIO(page.locator("#qr svg").screenshot())).convert("L")
    middles = [int((index + 0.5) * shot.width / side) for index in range(side)]
    return [[int(shot.getpixel((x, y)) < 128) for x in middles] for y in middles]


def test_every_role_has_a_picture_of_its_own(television):
    requests = []
    television.page.on("request", lambda request: requests.append(request.url))
    *drawn, unknown, inherited = television.page.evaluate(
        """async (roles) => {
            const { picture } = await import("/pictures.js");
            return roles.map((role) => {
                const drawing = document.body.appendChild(picture(role));
                const { x, y, width, height } = drawing.getBBox();
                const fits = Math.min(x, y) >= 1 && Math.max(x + width, y + height) <= 63;
                return { markup: drawing.outerHTML, fits, size: Math.min(width, height) };
            });
        }""",
        [*ROLES, "a_hosts_own_role", "constructor"],
    )
    assert len({each["markup"] for each in (*drawn, unknown)}) == len(ROLES) + 1
    assert all(each["fits"] and each["size"] > 32 for each in (*drawn, unknown))
    assert inherited == unknown
    assert requests == []


def test_set_up_shows_how_to_join_who_has_and_the_last_winner(television, box):
    page, phones = television.page, box.phones
    page.goto("about:blank")
    page.goto(f"{phones.address}/table#none")
    television.is_accessible("That is not the room code.")
    television.watch(phones.address, phones.room_code)
    phones.update(TableView("Getting ready", seats=named_seats(40), scores=scores_of(40)))
    phones.show_record(GameRecord(winner=WINNER, story=story_of(2, 2)))
    phones.caption(QUESTION)
    box.seat(2)
    television.is_accessible("1 of 40 have joined")
    assert page.locator("#seats .unseen").all_text_contents()[:2] == [
        "Anna, seat 1, has no phone yet",
        "Christopher, seat 2, has joined",
    ]
    expect(page.locator("#address")).to_have_text(phones.address.removeprefix("http://"))
    expect(page.locator("#room-code")).to_have_text(phones.room_code)
    code = segno.make_qr(f"{phones.address}/#{phones.room_code}")
    modules = [list(row) for row in code.matrix_iter(border=4)]
    assert modules_on_screen(page, len(modules)) == modules
    assert boxes(page, "#qr")[0]["height"] > 0.45 * TELEVISION["height"]
    expect(page.locator("#winner")).to_have_text(WINNER)
    expect(page.locator("#story")).to_be_hidden()
    assert_apart_and_on_screen(page, "#seats li, #qr, .in-full, #winner p, #middle .card")
    assert_all_rows_show_within_a_minute(page, "#scores")

    phones.caption(MENU)
    television.sees("Which role")
    shows_whole(page, "#captions > :last-child")

    phones.update(TableView("Day 1", stage="play", seats=named_seats(9)))
    television.sees(f"with code {phones.room_code}")
    expect(page.locator("#winner")).to_be_empty()
    shows_whole(page, "#qr")


def test_a_day_and_a_night(television, box):
    page, phones = television.page, box.phones
    seats = (
        SeatView(1, badge=True),
        SeatView(2, alive=False, role="Seer", role_id="seer"),
        SeatView(3, speaking=True),
        *named_seats(9)[3:],
    )
    day = TableView("Day 1", stage="play", seats=seats, timer_seconds=600, waiting_for=(4, 1))
    phones.update(day)
    phones.show_record(GameRecord(votes=(SPREAD_VOTE, CLOSE_VOTE)))
    phones.caption(QUESTION)
    phones.caption(HINT)
    for _ in ("as the frames come", "after a reload"):
        expect(page.locator("#key-hint")).to_have_text(HINT.text)
        expect(page.locator("#captions > :last-child")).to_have_text(QUESTION.text)
        page.reload()
    television.is_accessible(r"Waiting for Elizabeth \(4\), Player 1")
    big_line, hint = font_sizes(page, "#captions > :last-child, #key-hint")
    assert big_line > 2 * hint
    assert page.locator("#seats .unseen").all_text_contents()[:3] == [
        "Player 1, alive, Sheriff, awaited",
        "Player 2, out, Seer",
        "Player 3, alive, speaking",
    ]
    expect(page.locator("#ballots p")).to_have_text(
        ["Player 2 2.5 votes Mohammed, Anna", "Player 1 2 votes 3, Elizabeth", "Abstained 1"]
    )
    expect(page.locator("#vote-result")).to_have_text(CLOSE_VOTE.result)
    expect(page.get_by_role("timer")).to_contain_text("9:")
    by_day = television.luminance()

    page.locator("#ballots").focus()
    phones.count_down(300)
    phones.update(replace(day, night=True, timer_seconds=None, waiting_for=(), seats=seats[:2]))
    phones.caption(PublicLine("night", "Night falls."))
    television.is_accessible("Night falls")
    expect(page.get_by_role("timer")).to_contain_text("4:")
    for gone in ("#ballots", "#qr", "#key-hint", "#waiting p"):
        expect(page.locator(gone)).to_be_hidden()
    assert television.luminance() < by_day / 3
    phones.count_down(None)
    expect(page.get_by_role("timer")).to_be_hidden()

    phones.relabel("zh", load_script("zh").source.tables["page"])
    expect(page.locator("#seats .unseen").first).to_have_text("1号玩家，存活，警长")


def test_seats_never_cover_each_other_or_the_cards(television, box):
    for count in (6, 9, 12, 13, 16, 17, 25, 32, 33, 40):
        seats = tuple(map(revealed, named_seats(count)))
        box.phones.update(TableView("Day 1", stage="play", seats=seats))
        television.sees(f"0 of {count} alive")
        assert_apart_and_on_screen(television.page, ".disc, .labels, #middle")


@pytest.mark.parametrize("screen", [TELEVISION, FULL_HD], ids=["720", "1080"])
def test_forty_seats_leave_room_for_everything(television, box, screen):
    page, phones, height = television.page, box.phones, screen["height"]
    page.set_viewport_size(screen)
    seats = named_seats(40)
    day = TableView("Day 2", stage="play", seats=seats)
    phones.update(day)
    phones.caption(QUESTION)
    television.sees("40 of 40 alive")
    [room_without_a_vote] = boxes(page, "#captions")
    phones.show_record(GameRecord(votes=(SPREAD_VOTE,)))
    phones.update(replace(day, seats=(*map(revealed, seats[:39]), seats[39])))
    television.sees("1 of 40 alive")
    assert boxes(page, "#captions")[0]["height"] >= room_without_a_vote["height"] > height / 2
    for part in (".role", ".picture"):
        shows_whole(page, f"#seats li:nth-child(39) {part}")
    assert min(font_sizes(page, "#seats .name")) >= height / 50
    assert page.locator("#seats .labels > *").evaluate_all(
        "all => all.every(each => each.scrollWidth <= each.clientWidth)"
    )
    shows_whole(page, "#vote-result")
    assert_all_rows_show_within_a_minute(page, "#ballots")
    phones.show_record(GameRecord(votes=(VoteView("Day 3: exile", (), (), "A show of hands."),)))
    television.sees("A show of hands")
    assert_apart_and_on_screen(page, "#middle .card, #heading, #invitation")
    phones.caption(MENU)
    television.sees("Which role")
    shows_whole(page, "#captions > :last-child")

    phones.update(replace(day, stage="over", scores=scores_of(40)))
    outline = story_of(36, 1)
    phones.show_record(GameRecord(winner=WINNER, story=story_of(36, 12), outline=outline))
    phones.caption(QUESTION)
    television.sees("The story in brief")
    expect(page.locator("#story p")).to_have_count(36)
    assert_all_rows_show_within_a_minute(page, "#story")
    assert font_sizes(page, "#winner p")[0] > height / 15
    assert_apart_and_on_screen(page, "#seats li, #winner p, #middle .card")
    phones.show_record(GameRecord(winner=WINNER, story=story_of(4, 12), outline=outline))
    expect(page.locator("#story p")).to_have_count(48)
    assert_all_rows_show_within_a_minute(page, "#story")


def test_a_narrow_screen_with_doubled_text(television, box):
    page, phones = television.page, box.phones
    page.set_viewport_size({"width": 320, "height": 568})
    television.double_the_text()
    page.reload()
    view = TableView("Getting ready", seats=named_seats(6), scores=scores_of(2))
    phones.update(view)
    phones.caption(QUESTION)
    television.is_accessible("Guest 2")
    phones.show_record(GameRecord(votes=(CLOSE_VOTE,)))
    phones.update(replace(view, stage="play", scores=(), waiting_for=(2,)))
    television.is_accessible("Waiting for Christopher")
    phones.show_record(GameRecord(winner=WINNER, story=story_of(9, 9), outline=story_of(1, 1)))
    phones.update(replace(view, stage="over", seats=tuple(map(revealed, view.seats))))
    television.is_accessible("Day 9")
