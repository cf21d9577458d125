"""A person with a browser, and a game between one and a socket."""

import re
import secrets

import chess
from playwright.sync_api import expect

from tests.support.servers import ROOT

PATIENCE_MS = 30_000
PASSWORD = "a long password"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_AXE = ROOT / "web" / "node_modules" / "axe-core" / "axe.min.js"
_PIECES = """board => {
  const side = board.offsetWidth / 8, flipped = !!board.closest('.orientation-black');
  return [...board.querySelectorAll('piece:not(.fading)')].map(piece => {
    const {e, f} = new DOMMatrix(piece.style.transform);
    const square = (7 - Math.round(f / side)) * 8 + Math.round(e / side);
    return `${flipped ? 63 - square : square} ${piece.className}`;
  }).sort();
}"""


def new_name():
    return "B" + secrets.token_hex(4)


class Visitor:
    def __init__(self, browser, site, **context):
        usual = {"locale": "en-GB", "reduced_motion": "reduce"}
        self.context = browser.new_context(base_url=site, **usual | context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.name = None
        self._site, self._faults, self._excused = site, [], []
        self.page.on("console", self._check_console)
        self.page.on("pageerror", self._fault)
        self.page.on("request", self._check_site)
        self.page.on("websocket", self._check_site)

    def _fault(self, fault):
        self._faults.append(str(fault))

    def _check_console(self, said):
        if said.type == "error":
            self._fault(f"{said.text} at {said.location['url']}")

    def _check_site(self, request):
        if not re.sub("^ws", "http", request.url).startswith((f"{self._site}/", "data:")):
            self._fault(f"A request left the site: {request.url}")

    def excuse(self, text):
        """Chromium itself logs an error for each refusal and each failed connection."""
        self._excused.append(text)

    def leave(self):
        self.context.close()
        return [fault for fault in self._faults if not any(e in fault for e in self._excused)]

    def open(self, path):
        """Goes there. At a sign-in link, presses its button and waits to be sent on."""
        self.page.goto(path)
        if "/sign-in/" in path:
            self.button("Sign in with this link").or_(
                self.button("Se connecter avec ce lien")
            ).click()
            self.page.wait_for_url(lambda url: "/sign-in/" not in url)

    def sign_up(self):
        self.name = new_name()
        self.post("/api/account/signup", username=self.name, password=PASSWORD)

    def post(self, path, **fields):
        response = self.context.request.post(path, data=fields)
        assert response.ok, response.text()
        return response.json()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def sees(self, text):
        expect(
            self.page.locator("main > :not(.sr-only), dialog")
            .get_by_text(text)
            .filter(visible=True)
            .first
        ).to_be_visible()

    def hears(self, text):
        expect(self.page.locator("#spoken")).to_contain_text(text)

    def tab_to(self, locator):
        locator.wait_for()
        for _ in range(60):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard cannot reach {locator}")

    def check_page(self):
        """No serious accessibility finding, and nothing wider than the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        self.page.evaluate("document.fonts.ready.then(() => {})")
        found = self.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        assert not serious, [(v["id"], n["html"], n["any"]) for v in serious for n in v["nodes"]]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= self.page.viewport_size["width"], f"The page is {width} px wide"

    def wait_for_board(self):
        """Gives the game's id and whether this visitor has White."""
        self.field("Type a move").or_(self.field("Saisir un coup")).wait_for()
        is_white = self.page.locator(".game .orientation-white").count() == 1
        return self.page.url.rpartition("/")[2], is_white

    def point(self, square):
        box = self.page.locator(".game cg-board").bounding_box()
        index = chess.SQUARE_NAMES.index(square)
        rank, file = divmod(
            63 - index if self.page.locator(".orientation-black").count() else index, 8
        )
        side = box["width"] / 8
        return box["x"] + (file + 0.5) * side, box["y"] + (7.5 - rank) * side

    def drag(self, uci):
        self.page.mouse.move(*self.point(uci[:2]))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(uci[2:4]), steps=2)
        self.page.mouse.up()

    def tap(self, uci):
        for square in (uci[:2], uci[2:4]):
            self.page.touchscreen.tap(*self.point(square))

    def type(self, text):
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def has_moves(self, sans):
        expect(self.page.locator(".moves button")).to_have_text(sans.split())

    def has_position(self, ucis, fen=None):
        """The pieces as they are drawn."""
        board = chess.Board(fen, chess960=True) if fen else chess.Board()
        for uci in ucis.split():
            board.push_uci(uci)
        wanted = sorted(
            f"{square} {chess.COLOR_NAMES[piece.color]} {chess.piece_name(piece.piece_type)}"
            for square, piece in board.piece_map().items()
        )
        for _ in range(PATIENCE_MS // 20):
            if (drawn := self.page.locator(".game cg-board").evaluate(_PIECES)) == wanted:
                return
            self.page.evaluate("new Promise(requestAnimationFrame)")
        assert drawn == wanted, set(drawn) ^ set(wanted)


class Sparring:
    """A visitor's game against a socket: in `tournament`, or else with White in a challenge."""

    def __init__(self, visitor, opponent, tournament=None):
        self.visitor, self.socket, self.ply = visitor, opponent.socket(), 0
        if tournament:
            self.socket.send("join", tournament=tournament)
        else:
            terms = {"clock.limit": 300, "clock.increment": 0, "color": "white"}
            challenge = visitor.post(f"/api/challenge/{opponent.name}", **terms)
            opponent.post(f"/api/challenge/{challenge['id']}/accept")
        self.id, self.is_white = visitor.wait_for_board()

    def play(self, ucis, by=None):
        """Both sides' moves. The visitor's are made `by` dragging, unless told otherwise."""
        for uci in ucis.split():
            if (self.ply % 2 == 0) == self.is_white:
                expect(self.visitor.page.locator(".moves button")).to_have_count(self.ply)
                (by or self.visitor.drag)(uci)
            else:
                self.socket.send("move", game=self.id, uci=uci, ply=self.ply + 1)
            self.arrives(uci)

    def arrives(self, uci):
        self.ply += 1
        assert self.socket.expect("move", game=self.id, ply=self.ply)["uci"] == uci
