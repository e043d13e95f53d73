"""The room: the parts through which the moderator speaks, waits, shows and keeps keys secret."""

from narrator.game.cues import Detail, Say
from narrator.script.wording import Script
from narrator.settings.schema import Config
from narrator.table.devices import Devices
from narrator.table.room.announcer import Announcer
from narrator.table.room.authority import Authority
from narrator.table.room.host import Host
from narrator.table.room.inputs import Inputs
from narrator.table.room.notices import Notices
from narrator.table.room.preferences import Preferences
from narrator.table.room.privacy import Privacy
from narrator.table.room.roster import Roster
from narrator.table.room.screens import Screens


class Room:
    """It holds the parts together and has no state of its own. None of them sees a secret."""

    def __init__(self, devices: Devices, config: Config, script: Script) -> None:
        self.devices = devices
        self.preferences = Preferences(devices, config, script)
        self.host = Host(devices, self.preferences)
        self.screens = Screens(devices, self.preferences, self.host)
        self.notices = Notices()
        self.roster = Roster(self.preferences, self.screens)
        self.authority = Authority(devices, self.notices)
        self.inputs = Inputs(devices, self.notices, self.roster, self.authority, self.host)
        self.privacy = Privacy(devices, self.preferences, self.inputs, self.screens)
        self.announcer = Announcer(
            devices, self.preferences, self.screens, self.notices, self.inputs, self.privacy
        )

    @property
    def config(self) -> Config:
        return self.preferences.config

    @property
    def script(self) -> Script:
        return self.preferences.script

    @property
    def players(self) -> int:
        return self.screens.players

    def now(self) -> float:
        return self.devices.inbox.now()

    def say(self, line: str, /, **details: Detail) -> None:
        self.announcer.say(Say(line, details))
