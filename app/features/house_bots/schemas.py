from app.transport.wire import Wire


class HouseBotEntry(Wire):
    name: str
    level: int


class HouseBotEntries(Wire):
    bots: list[HouseBotEntry]
