"""The real moderator on a simulated clock, with the real server and phones on loopback."""

from tests.support.phone_client import wait_until
from tests.support.table import Table, scripted

JOINING_SECONDS = 120


class PhoneTable(Table):
    """`seats` join by phone. Whatever `at` has no steps for is answered at the box."""

    def __init__(self, box, seats, policy=None, **settings):
        super().__init__(policy or scripted(), phones=box.phones, **settings)
        self.box, self.television, self.phones = box, None, {}
        self.is_hosted, self.host = False, None  # A host's page only looks on.
        self.on("setup.ready", lambda: self._sit_down(seats))

    def _sit_down(self, seats):
        code = self.box.phones.room_code
        self.television = self.box.connect()
        self.television.watch(code)
        self.host = self.box.host() if self.is_hosted else None
        for seat in seats:
            self.phones[seat] = self.box.connect().join(code, seat)
        self.pass_on()
        self.clock.post(lambda: self.evening.session or self.press("#"), JOINING_SECONDS)

    def pass_on(self):
        """What the server has posted reaches the moderator at this simulated moment."""
        for event in self.box.events():
            self.clock.post(event)

    def at(self, line, *steps):
        """After that line, a step a second: a tap as (seat, answer), keys, or something to call."""

        def begin():
            for seconds, step in enumerate(steps, 1):
                self.clock.post(lambda step=step: self._take_step(step), seconds)

        return self.on(line, begin)

    def _take_step(self, step):
        if isinstance(step, tuple):
            self.tap(*step)
        elif isinstance(step, str):
            self.press(step)
        else:
            step()

    def tap(self, seat, answer):
        assert self.prompt(seat), f"player {seat} is not being asked, after:\n{self.text[-300:]}"
        phone = self.phones[seat]
        if phone.prompt["stays_open"]:
            assert phone.request("answer", token=phone.prompt_token, answer=str(answer)) is None
        else:
            assert phone.answer(str(answer)) == "accepted"
        self.pass_on()

    def drop(self, seat):
        self.phones[seat].close()
        wait_until(lambda: seat not in self.box.phones.present())

    def reconnect(self, seat):
        token, self.phones[seat] = self.phones[seat].token, self.box.connect()
        assert self.phones[seat].resume(token)["type"] == "seated"

    def prompt(self, seat):
        self.phones[seat].catch_up()
        return self.phones[seat].prompt

    def buttons(self, seat):
        return [option["label"] for option in (self.prompt(seat) or {"options": []})["options"]]

    def secrets(self, seat):
        nights = self.phones[seat].latest("secrets")["nights"]
        return [f"{night['title']}. {line}" for night in nights for line in night["lines"]]

    def role(self, seat):
        return (self.phones[seat].latest("secrets")["role"] or {}).get("name")
