import base64
from email.message import EmailMessage

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document

HEAD = "From: a@example.org\nDate: Wed, 10 Jan 2024 23:30:00 -0800 (PST)\nSubject: =?utf-8?q?Caf=C3=A9?=\n"
SENT = "2024-01-10T23:30:00-08:00"
BODY = "Let’s meet on Friday."


def with_parts():
    message = EmailMessage()
    message.set_content(BODY)
    message.add_alternative(f"<p>{BODY}</p>", subtype="html")
    message.add_attachment("Due in 1999", filename="notes.txt")
    return HEAD.encode() + message.as_bytes()


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD}\n{BODY}\n".replace("\n", "\r\n"),
        f"{HEAD}Content-Type: text/plain; charset=iso-8859-1\n\n{BODY}".encode("cp1252"),
        f"{HEAD}Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n"
        "\nLet=92s meet on Fri=\nday.",
        f"{HEAD}Content-Transfer-Encoding: base64\n\n{base64.b64encode(BODY.encode()).decode()}",
        f"{HEAD}Content-Type: text/plain; format=flowed\n\nLet’s meet \non Friday.",
        f"{HEAD}Content-Type: text/html\n\n<style>p {{}}</style><p>Let&rsquo;s\n meet on&nbsp;<b>Fri</b>day.",
        with_parts(),
    ],
    ids=range(7),
)
def test_a_message_is_its_subject_and_body(read, content):
    assert read("x.eml", content) == [Document("x.eml", f"Café\n\n{BODY}", SENT)]


def test_html_keeps_its_lines_and_cells_apart(read):
    html = "<div>May</div><div>5<br>6</div><table><tr><td>June</td><td>7</td></tr></table>"
    assert read("x.eml", f"Content-Type: text/html\n\n{html}")[0].text == "May\n5\n6\n\nJune\t7"


@pytest.mark.parametrize("name", ["x.mbox", "Inbox"])
def test_an_mbox(read, name):
    content = (
        f"From a@example.org Thu Jan 11 07:30:00 2024\n{HEAD}Message-ID: <1@x>\n\n"
        ">From May\n\nFrom June on\n\n"
        "From - Fri Jan 12 07:30:00 2024\nMessage-ID: <2@x>\n\nUndated\n"
    )
    assert read(name, content) == [
        Document(f"{name}:1", "Café\n\nFrom May\n\nFrom June on", SENT),
        Document(f"{name}:11", "Undated"),
    ]
    assert [document.id for document in read(name, content, id_column="message-id")] == ["<1@x>", "<2@x>"]


@pytest.mark.parametrize(
    "bad, message",
    [
        (b"Date: last week\n\nHi", "not a full date"),
        (b"Subject: Hi\n\ncaf\xe9", "--encoding"),
        (b"Content-Type: text/plain; charset=klingon\n\nHi", "klingon"),
        (b"Content-Type: multipart/mixed; boundary=b\n\nHi", "boundary"),
        (b"Dear all", "no headers"),
    ],
)
def test_a_bad_message_spoils_no_other(read, bad, message):
    content = b"".join(b"From a Thu Jan 11 07:30:00 2024\n%b\n\n" % part for part in (bad, b"Subject: Good"))
    with pytest.raises(TempbootError, match=f"x.mbox, line 1: .*{message}"):
        read("x.mbox", content)
    assert [document.text for document in read("x.mbox", content, on_bad_record=print)] == ["Good"]


@pytest.mark.parametrize("label, codec, text", [("Windows-31J", "cp932", "①明日"), ("x-gbk", "gbk", "明天")])
def test_the_labels_that_mail_programs_write(read, label, codec, text):
    encoded = base64.b64encode(text.encode(codec)).decode()
    head = f"Subject: Re: =?{label}?B?{encoded}?=\nContent-Type: text/plain; charset={label}\n\n"
    assert read("x.eml", head.encode() + text.encode(codec))[0].text == f"Re: {text}\n\n{text}"


def test_a_subject_in_latin_1_is_read_or_refused(read):
    subject = "Subject: 3. März\n".encode("latin-1")
    assert read("x.eml", subject + b"Content-Type: text/plain; charset=latin1\n\n")[0].text == "3. März"
    assert read("x.eml", subject + b"\n", encoding="cp1252")[0].text == "3. März"
    with pytest.raises(TempbootError, match="the subject is not utf-8"):
        read("x.eml", subject + b"\n")


def test_flowed_lines_are_joined_inside_a_quotation(read):
    content = "Content-Type: text/plain; format=flowed; delsp=yes\n\n>> On 3 Mar \n>> ch 2019  \n> Yes\nNo"
    assert read("x.eml", content)[0].text == ">> On 3 March 2019 \n> Yes\nNo"
