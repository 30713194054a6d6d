"""The server's JSON calls and its gate, through a real socket."""

import socket
from concurrent.futures import ThreadPoolExecutor

import httpx

from spacy_tempboot import check, extract, fix, parse


def client_for(address):
    url = httpx.URL(address)
    headers = {"Authorization": f"Bearer {url.params['token']}"}
    return httpx.Client(base_url=f"http://127.0.0.1:{url.port}", headers=headers, trust_env=False, timeout=60)


def test_the_calls_and_the_gate(serve):
    client = client_for(address := serve())
    call = {"text": "Er kam vor drei Tagen.", "dct": "2024-03-15", "lang": "de"}
    assert client.post("/extract", json=call).json() == extract(**call)
    typed = {"text": "since Friday", "dct": "2024-03-13", "prefer": "past"}
    assert client.post("/parse", json=typed).json() == parse(**typed)
    assert client.post("/parse", json={"text": "nothing"}).json() is None
    assert (
        client.post(
            "/extract", content=rb'{"text": "\ud83d on 3 May"}', headers={"Content-Type": "application/json"}
        ).json()[0]["start"]
        == 5
    )
    assert set(client.get("/openapi.json").json()["paths"]) == {"/extract", "/parse"}
    assert client.post("/extract", json={"text": "x", "dct": "soon"}).status_code == 400
    assert client.post("/extract", json={"text": "x", "model": "/etc"}).status_code == 422

    assert client.get("/", headers={"Authorization": ""}).status_code == 401
    assert client.get("/?token=é", headers={"Authorization": ""}).status_code == 401
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 403
    assert client.post("/extract", json=call, headers={"Origin": "http://127.0.0.1:1"}).status_code == 403
    assert client.post("/extract", content=iter([b"{}"])).status_code == 411
    url = httpx.URL(address)
    with socket.create_connection(("127.0.0.1", url.port)) as connection:
        head = f"POST /extract?{url.query.decode()} HTTP/1.1\r\nHost: 127.0.0.1:{url.port}\r\n"
        connection.sendall(f"{head}Content-Length: 9000000\r\n\r\n".encode())
        assert connection.recv(20).startswith(b"HTTP/1.1 413")


def test_two_tabs_and_the_shell_keep_each_others_fixes(serve, tmp_path):
    client = client_for(serve("--dct", "2024-03-15"))

    def from_a_tab(words):
        number = client.post("/page/documents", json={"text": f"{words} is near."}).json()
        given = {"document": number, "start": 0, "end": len(words), "right": "Friday"}
        lines = client.post("/page/fix", json=given).json()["lines"]
        return client.post("/page/fix", json={**given, "lines": lines}).status_code

    with ThreadPoolExecutor(3) as pool:
        shell = pool.submit(fix, "[Blursday] is near.", "Friday", model=tmp_path / "mine")
        assert list(pool.map(from_a_tab, ["Fryday eve", "Poets day"])) == [200, 200] and shell.result()
    assert len(client.get("/page/fixes").json()) == 3 and check(tmp_path / "mine") == []
    assert client.post("/extract", json={"text": "by Blursday", "dct": "2024-03-13"}).json()[0]["value"]

    number = client.post("/page/documents", json={"text": "Today is near."}).json()
    stale = {"document": number, "start": 0, "end": 5, "right": "none", "lines": ["veto other words"]}
    assert client.post("/page/fix", json=stale).status_code == 409
    seeds = {"seeds": "mine", "based_on": "", "learn": False}
    assert [client.post("/page/seeds", json=seeds).status_code for _ in range(2)] == [200, 409]
