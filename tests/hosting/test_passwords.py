from tests.plumbing import PASSWORD


def test_a_forgotten_password_is_reset_by_a_command(on_sqlite):
    gm, new = on_sqlite.gm, "another long way round"
    reset = on_sqlite.site.run("changepassword", "gwen", typed=f"{new}\n{new}\n")
    assert reset.returncode == 0, reset.stderr
    assert gm.get("/").url.path == "/sign-in/"
    assert "do not match" in gm.submit("/sign-in/", username="gwen", password=PASSWORD).text
    assert "Signed in as gwen" in gm.submit("/sign-in/", username="gwen", password=new).text
