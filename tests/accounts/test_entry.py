from tests.support.callers import PASSWORD, Caller, ok, sign_up


def test_sign_up_then_get_another_token(server):
    ana = sign_up(server)
    body = {"username": ana.username.upper(), "password": PASSWORD}
    assert ok(Caller(server=server).post("tokens/", body), 201)["token"] != ana.token
