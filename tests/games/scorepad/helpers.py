from tests.support.callers import Caller, ok

CLOSER = ["4b", "5b", "6b", "11o", "11c", "11e", "1e"]
SECOND = ["2o", "3o", "4o", "7b", "6c", "5e", "12e"]
THIRD = ["12o", "12c", "12b", "5o", "2c", "3e", "7e"]


class Keeper:
    """Starts a pad and writes on it."""

    def __init__(self, names=("Ana", "Luis", "Eva"), server=None, **setup):
        self.caller = Caller(server=server)
        pad = ok(self.caller.post("scorepads/", {"names": names, **setup}), 201)
        self.id, self.key, self.path = pad["id"], pad["key"], f"scorepads/{pad['key']}/"

    def read(self):
        return ok(self.caller.get(self.path))

    def send(self, request_key="", **body):
        return self.caller.post(
            f"{self.path}hands/", body, headers={"Idempotency-Key": request_key}
        )

    def write(self, *hands):
        return [ok(self.send(points=points), 201) for points in hands][-1]

    def hand_path(self, number):
        return f"{self.path}hands/{self.read()['hands'][number - 1]['id']}/"

    def correct(self, number, **body):
        return ok(self.caller.put(self.hand_path(number), body))


def totals(pad):
    return [player["total"] for player in pad["players"]]


def statuses(pad):
    return [hand["status"] for hand in pad["hands"]]
