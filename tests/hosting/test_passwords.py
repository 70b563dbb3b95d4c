import re

from tests.plumbing import PASSWORD


def test_a_command_resets_a_password_and_ends_the_accounts_tokens_and_streams(evening):
    gm, new = evening.gm, "another long way round"
    secret = re.search(r'value="(rk_.+?)"', gm.submit("/tokens/", name="Bot").text)[1]
    events = f"/api/campaigns/{evening.home.split('/')[2]}/events"
    with (
        evening.site.client(headers={"Authorization": f"Bearer {secret}"}) as bot,
        bot.listening(events) as heard,
        evening.watching() as screen,
    ):
        reset = evening.site.run("changepassword", "gwen", typed=f"{new}\n{new}\n")
        assert reset.returncode == 0, reset.stderr
        assert bot.get("/api/campaigns").status_code == 401
        assert all("event:reload" in stream.to_the_end() for stream in (heard, screen))
    assert gm.get("/").url.path == "/sign-in/"
    assert "do not match" in gm.submit("/sign-in/", username="gwen", password=PASSWORD).text
    assert "Signed in as gwen" in gm.submit("/sign-in/", username="gwen", password=new).text
