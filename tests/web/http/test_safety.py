"""Who may do what, and what no request can do."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from onmark.core.limits import LARGEST_FILE
from onmark.fight.store.home import home
from onmark.web import api
from onmark.web import home as home_page
from onmark.web.fights.saved import SavedFights
from onmark.web.http.access import Access
from onmark.web.referee import routes as referee
from onmark.web.server.app import application

FIGHT = "system gurps\noption players=heroes\nadd Ash side=heroes real_dice\nadd Thug side=foes"
BLOCK = b"Ogre\nST 20; DX 11; IQ 7; HT 13\nHP 20; Will 8; Per 8; FP 13\nSpeed 6; Move 6; Dodge 9; DR 2\n"
REFEREES = [
    (min(route.methods), route.path.format(name="rules", what="html"))
    for route in [*api.ROUTES, *referee.ROUTES, *home_page.ROUTES]
]


def test_every_route_of_the_referee_needs_the_token(serve):
    served = serve(FIGHT)
    players_key = served.seat("Ash")["key"]
    for method, path in REFEREES:
        for headers in ({}, {"authorization": "Bearer wrong"}, {"authorization": f"Bearer {players_key}"}):
            answer = served.anyone.request(method, path, headers=headers, params=served.seat("Ash"), json={"line": "u"})
            assert answer.status_code == 401, path
            assert "Thug" not in answer.text
    assert "Thug" in served.state["fighters"]


def test_the_link_becomes_a_cookie_that_changes_nothing_without_an_origin(serve):
    served = serve(FIGHT)
    cookie = served.anyone.get(served.links["referee"]).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert served.anyone.get("/table").status_code == 200
    line = {"line": "set Thug hp=3"}
    assert served.anyone.post("/api/commands", json=line).status_code == 401
    assert served.anyone.post("/api/commands", json=line, headers={"origin": served.url}).json()["ok"]


@pytest.mark.parametrize("header", ["host", "origin"])
def test_another_sites_request_is_turned_away_even_with_the_token(serve, header):
    served = serve(FIGHT)
    others = {
        "host": ["elsewhere.invalid", "localhost.elsewhere.invalid", "192.0.2.7", "elsewhere.invalid@localhost", "["],
        "origin": ["http://elsewhere.invalid", "null", "http://127.0.0.1:1"],
    }
    for value in others[header]:
        assert served.referee.post("/api/commands", json={"line": "undo"}, headers={header: value}).status_code == 403
        assert served.anyone.get("/api/players", headers={header: value}).status_code == 403
    assert "Thug" in served.state["fighters"]


def test_off_loopback_even_watching_needs_a_link():
    fights, access = SavedFights(None), Access(8336, "192.0.2.7", lan=True)
    key = dict(httpx.URL(access.players_link()).params)

    async def status(path, **request):
        # No socket is opened: the application is only told that the caller is a phone.
        transport = httpx.ASGITransport(application(fights, access), client=("192.0.2.8", 5000))
        async with httpx.AsyncClient(transport=transport, base_url="http://192.0.2.7:8336", trust_env=False) as phone:
            return (await phone.get(path, **request)).status_code

    async def check():
        for path in ("/players", "/api/players"):
            assert await status(path, headers={"x-forwarded-for": "127.0.0.1"}) == 401
            assert await status(path, params={**key, "as": "Ash"}) == 401
            assert await status(path, params=key) == 200
        assert await status("/players/events") == 401
        assert await status("/players", params=key, headers={"host": "elsewhere.invalid"}) == 403

    with closing(fights), ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop
        pool.submit(asyncio.run, check()).result()


def test_pages_carry_a_strict_policy_and_nothing_inline(serve):
    served = serve(FIGHT)
    for path in ("/", "/table", "/players", "/nowhere"):
        answer = served.referee.get(path, headers={"accept": "text/html"})
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=|https?://", answer.text), path


def test_no_request_names_a_path(serve, tmp_path):
    served = serve(FIGHT)
    (sheet := tmp_path / "ogre.txt").write_bytes(BLOCK)
    lines = [f'load "{sheet}"', f'export html "{tmp_path}/log.html"', f'sim 2 out="{tmp_path}/sim.csv"']
    lines += [f'roster save foes as "{tmp_path}/foes.roster"', f'roster load "{tmp_path}/foes.roster"']
    for line in lines:
        assert "files cannot be named from here" in served.post(line).json()["error"], line
        assert "cannot be named from here" in served.do(lines=[line])["reply"]
    assert served.referee.get("/table/completions", params={"text": f"load {tmp_path}/"}).json() == []
    assert not served.referee.post("/fights", json={"saved": str(sheet)}).json()["ok"]
    assert served.anyone.get("/static/%2e%2e/access.py").status_code == 404
    for title in (f"{tmp_path}/escape", "../../escape", "CON", "\0", "é" * 500):
        assert served.referee.post("/fights", json={"system": "gurps", "title": title}).json()["ok"]
        assert served.server.fights.current.path.parent == home() / "fights"
    assert list(tmp_path.iterdir()) == [sheet]


def test_bodies_are_capped_whether_or_not_they_state_a_length(serve):
    served = serve(FIGHT)
    assert served.referee.post("/sheets", content=b"x" * (LARGEST_FILE + 1)).status_code == 413
    assert served.referee.post("/table/sheets", content=(b"x" * 2**20 for _ in range(17))).status_code == 413
    assert served.post("x" * 2**20).status_code == 413
    assert served.anyone.post("/api/players/answer", params=served.seat("Ash"), content=b"x" * 2**21).status_code == 413


def test_names_and_notes_stay_text(serve):
    mark = "<img src=x>'"
    served = serve(
        f'''system gurps
        option players="{mark}"
        add "{mark}" side="{mark}" real_dice
        weapon "{mark}" "{mark}" skill=12 damage="1d cr"
        add "{mark}s" x2
        note "{mark}" public
        start
        roster save "{mark}" as kept
        attack "{mark}" vs "{mark}s1" ! "{mark}"'''
    )
    pages = [served.referee.get(path).text for path in ("/", "/table")] + [served.anyone.get(served.link(mark)).text]
    for panel in ("fighter", "add", "rules", "players", "simulate", "keep", "earlier"):
        pages.append(served.referee.get(f"/table/panels/{panel}", params={"about": [mark, "6"]}).json()["html"])
    pages += [served.do(lines=[f'show "{mark}"'])["reply"], served.do(lines=[f'"{mark}"'])["reply"]]
    pages.append(served.referee.post("/sheets", params={"file": mark}, content=b"").json()["html"])
    for page in pages:
        assert "&lt;img src=x&gt;" in page and mark not in page


def test_a_stale_tab_is_refreshed_and_not_obeyed(serve):
    served = serve(FIGHT)
    seen = served.post("").json()["version"]
    served.play("set Thug hp=7")
    answer = served.do(seen=seen, lines=["undo"])
    assert not answer["ok"] and "moved on" in answer["reply"] and 'value="7"' in answer["regions"]["html"]["order"]
    assert not served.referee.post("/table/sheets", params={"seen": seen}, content=BLOCK).json()["ok"]
    assert served.post("undo", seen=seen).status_code == 409
    assert served.state["fighters"]["Thug"]["hp"] == 7 and "Ogre" not in served.state["fighters"]


def test_a_tab_left_on_another_fight_is_stale_at_the_same_version(serve):
    served = serve("system gurps\nadd Ash")
    seen = served.post("").json()["version"]
    stamp = served.referee.post("/fights", json={"system": "gurps"}).json()["stamp"]
    assert stamp.endswith("-2") and seen.endswith("-2")
    assert "nother fight is on the table" in served.do(seen=seen, lines=["add Thug"])["reply"]
    assert served.state["fighters"] == {}
